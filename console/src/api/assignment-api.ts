import { request, send } from './request.js';
import type {
  AssignChoices,
  AssignedFilter,
  AssignedNode,
  AssignmentFigures,
  AssignmentState,
  CapacityColumn,
  Page,
  Side,
} from './shapes.js';

/** The left node's id comes first. */
export type IdPair = [string, string];

export function idPair({ side, id }: { side: Side; id: string }, other: string): IdPair {
  return side === 'left' ? [id, other] : [other, id];
}

export class AssignmentApi {
  constructor(private readonly path: string) {}

  state(signal: AbortSignal): Promise<AssignmentState> {
    return request(this.path, { signal });
  }

  figures(signal: AbortSignal): Promise<AssignmentFigures | null> {
    return request(`${this.path}/figures`, { signal });
  }

  people(filter: AssignedFilter, signal: AbortSignal): Promise<Page<AssignedNode>> {
    return request(`${this.path}/people`, { query: { ...filter }, signal });
  }

  capacityColumns(signal: AbortSignal): Promise<Record<Side, CapacityColumn[]>> {
    return request(`${this.path}/columns`, { signal });
  }

  /** The pairs that are marked as kept stay, and `pair` joins them. */
  async start(choices: AssignChoices & { pair?: IdPair }, signal: AbortSignal): Promise<void> {
    await send(this.path, { method: 'POST', body: choices, signal });
  }

  async setKept(pair: IdPair, isKept: boolean): Promise<void> {
    await send(`${this.path}/kept`, { method: 'PUT', body: { pair, isKept } });
  }
}
