import type { ModelTrial } from '../../../src/library/api/trials.js';
import { AssignmentApi, idPair } from './assignment-api.js';
import { groupPath } from './domain-api.js';
import { request, RequestError, send } from './request.js';
import type * as shapes from './shapes.js';
import type { Model, NodeName, Page, Side } from './shapes.js';

export type NodeKey = { side: Side; id: string };

/** That a node is not there is an answer, which stays on show like any other, and no failure. */
function unlessGone<Answer>(answer: Promise<Answer>): Promise<Answer | null> {
  return answer.catch((error: unknown) => {
    if (error instanceof RequestError && error.problem?.code === 'no-such-node') return null;
    throw error;
  });
}

/** The calls on one group. Ids travel in the query, since a browser would resolve the id `..` out of a path. */
export class GroupApi {
  readonly assignment: AssignmentApi;
  private readonly publicPath: string;
  private readonly privatePath: string;

  constructor(domain: string, name: string) {
    const path = groupPath({ domain, name });
    [this.publicPath, this.privatePath] = [`v1/${path}`, `console/${path}`];
    this.assignment = new AssignmentApi(`${this.privatePath}/assignment`);
  }

  status(signal: AbortSignal): Promise<shapes.WatchedGroup> {
    return request(`${this.privatePath}/status`, { signal });
  }

  async drop(signal: AbortSignal): Promise<void> {
    await send(this.publicPath, { method: 'DELETE', signal });
  }

  async startCycle(): Promise<void> {
    await send(`${this.publicPath}/cycles`, { method: 'POST', body: {} });
  }

  cycles(cursor: string | undefined, signal: AbortSignal): Promise<{ cycles: shapes.Cycle[]; next: string | null }> {
    return request(`${this.publicPath}/cycles`, { query: { cursor, limit: 20 }, signal });
  }

  summary(side: Side, signal: AbortSignal): Promise<shapes.Summary> {
    return request(`${this.privatePath}/summary`, { query: { side }, signal });
  }

  find(
    query: { side: Side; find?: string; cursor?: string; limit: number },
    signal: AbortSignal,
  ): Promise<Page<NodeName>> {
    return request(`${this.privatePath}/nodes`, { query, signal });
  }

  people(side: Side, ids: string[], signal: AbortSignal): Promise<shapes.Person[]> {
    return request(`${this.privatePath}/people`, { method: 'POST', query: { side }, body: { ids }, signal });
  }

  async remove({ side, id }: NodeKey, signal: AbortSignal): Promise<void> {
    await send(`${this.privatePath}/node`, { method: 'DELETE', query: { side, id }, signal });
  }

  node(node: NodeKey, limit: number, signal: AbortSignal): Promise<shapes.NodeView | null> {
    return unlessGone(request(`${this.privatePath}/node`, { query: { ...node, limit }, signal }));
  }

  emptiness(node: NodeKey, signal: AbortSignal): Promise<shapes.Emptiness | null> {
    return unlessGone(request(`${this.privatePath}/emptiness`, { query: node, signal }));
  }

  pair(node: NodeKey, other: string, signal: AbortSignal): Promise<shapes.Pair | null> {
    return unlessGone(request(`${this.privatePath}/pair`, { query: { ...node, other }, signal }));
  }

  async setExcluded(node: NodeKey, other: string, excluded: boolean): Promise<shapes.Note[]> {
    const options = { method: excluded ? 'POST' : 'DELETE', body: { pairs: [idPair(node, other)] } } as const;
    return (await request<{ notes: shapes.Note[] }>(`${this.publicPath}/exclusions`, options)).notes;
  }

  model(signal: AbortSignal): Promise<shapes.SavedModel> {
    return request(`${this.privatePath}/model`, { signal });
  }

  columns(signal: AbortSignal): Promise<Record<Side, shapes.ColumnFacts[]>> {
    return request(`${this.privatePath}/columns`, { signal });
  }

  /** Replaces the model that `tag` stands for, and no other. Returns the new tag. */
  async saveModel(model: Model, tag: string, signal: AbortSignal): Promise<string> {
    const response = await send(this.publicPath, {
      method: 'PUT',
      body: { model },
      headers: { 'if-match': tag },
      signal,
    });
    return response.headers.get('etag')!.replace(/^W\//, '');
  }

  /** Brings back the model before the one that `tag` stands for. */
  async rollBack(tag: string, signal: AbortSignal): Promise<void> {
    await send(`${this.publicPath}/rollback`, { method: 'POST', body: {}, headers: { 'if-match': tag }, signal });
  }

  tryModel(model: Model, side: Side, signal: AbortSignal): Promise<ModelTrial> {
    return request(this.publicPath, { method: 'PUT', query: { dryRun: 'true', side }, body: { model }, signal });
  }

  preview(node: NodeKey, model: Model, signal: AbortSignal): Promise<shapes.Preview | null> {
    return unlessGone(request(`${this.privatePath}/preview`, { method: 'POST', query: node, body: { model }, signal }));
  }
}
