import { groupPath } from './domain-api.js';
import { request, send } from './request.js';
import type * as shapes from './shapes.js';
import type { Model, NodeName, Page, Side } from './shapes.js';

export type NodeKey = { side: Side; id: string };

/** The calls on one group. Ids travel in the query, since a browser would resolve the id `..` out of a path. */
export class GroupApi {
  private readonly publicPath: string;
  private readonly privatePath: string;

  constructor(domain: string, name: string) {
    const path = groupPath({ domain, name });
    [this.publicPath, this.privatePath] = [`v1/${path}`, `console/${path}`];
  }

  status(signal: AbortSignal): Promise<shapes.Group> {
    return request(this.publicPath, { signal });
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

  node(node: NodeKey, limit: number, signal: AbortSignal): Promise<shapes.NodeView> {
    return request(`${this.privatePath}/node`, { query: { ...node, limit }, signal });
  }

  emptiness(node: NodeKey, signal: AbortSignal): Promise<shapes.Emptiness> {
    return request(`${this.privatePath}/emptiness`, { query: node, signal });
  }

  pair(node: NodeKey, other: string, signal: AbortSignal): Promise<shapes.Pair> {
    return request(`${this.privatePath}/pair`, { query: { ...node, other }, signal });
  }

  async setExcluded({ side, id }: NodeKey, other: string, excluded: boolean): Promise<void> {
    const body = { pairs: [side === 'left' ? [id, other] : [other, id]] };
    await send(`${this.publicPath}/exclusions`, { method: excluded ? 'POST' : 'DELETE', body });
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

  preview(node: NodeKey, model: Model, signal: AbortSignal): Promise<shapes.Preview> {
    return request(`${this.privatePath}/preview`, { method: 'POST', query: node, body: { model }, signal });
  }
}
