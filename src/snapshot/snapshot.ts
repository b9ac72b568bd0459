import type { FittedModel } from '../model/fitted-model.js';
import { type Cell, cellNumbers, cellText } from '../core/cell.js';
import type { Column } from '../core/column.js';
import { SCORE_UNIT } from '../lists/chunk.js';
import type { Exclusion } from '../core/exclusion.js';
import type { GroupNodes, NodeTable, Side } from '../core/node-table.js';
import type { IsoDate } from '../values/elapsed.js';
import { AddressBook } from './address-book.js';
import { type CellReport, cellReportOf } from './cell-report.js';
import { EncodedModel } from './encoded-model.js';
import { type BarredRows, Exclusions } from './exclusions.js';
import { hashText, ID_SEEDS } from '../core/hash.js';
import { atOnce, type Steps } from '../core/long-work/steps.js';
import { MemoryBudget } from './memory-budget.js';
import { sharedArray, withRoom } from './shared-array.js';
import type { SideView } from './side-view.js';

/** What V8 spends on a string and its entry in a Map, beyond its characters. */
const STRING_OVERHEAD_BYTES = 64;

export interface SnapshotOptions {
  /** What its arrays may take. By default, all that the machine has. */
  memoryBytes?: number;
  /** Makes it a guest: its own nodes own the lists, and the host's are their partners. The host is only read. */
  host?: Snapshot;
  /** What derived columns count to. By default the host's date, or else the fit's. */
  today?: IsoDate;
}

/** A group's nodes and exclusions under one fitted model, encoded for scoring. It takes edits in place. */
export class Snapshot {
  /** The sides that get lists. */
  readonly sides: readonly Side[];
  readonly encoded: EncodedModel;
  private readonly host: Snapshot | undefined;
  private exclusions = new Exclusions();
  private readonly addresses: Record<Side, AddressBook> | undefined;
  private readonly idHashes: Record<Side, Int32Array>;
  private views: Partial<Record<Side, SideView>> = {};
  private barred: Partial<Record<Side, BarredRows>> = {};
  private day: IsoDate;
  private edits = 0;
  private loadedBytes: number | undefined;

  constructor(
    readonly model: FittedModel,
    readonly nodes: GroupNodes,
    exclusions: Iterable<Exclusion> = [],
    { memoryBytes, host, today }: SnapshotOptions = {},
    run: (encoding: Steps) => void = atOnce,
  ) {
    this.host = host;
    this.day = today ?? host?.day ?? model.today ?? '';
    this.sides = model.bipartite ? ['left', 'right'] : ['left'];
    this.encoded = new EncodedModel(model, nodes, new MemoryBudget(memoryBytes), host?.encoded);
    this.addresses = model.addresses && {
      left: new AddressBook(nodes.left, model.addresses.left),
      right: new AddressBook(nodes.right, model.addresses.right),
    };
    this.idHashes = { left: sharedArray(Int32Array, 0), right: sharedArray(Int32Array, 0) };
    run(this.encode(exclusions));
  }

  /** As the constructor, in steps. */
  static *build(
    model: FittedModel,
    nodes: GroupNodes,
    exclusions: Iterable<Exclusion>,
    options: SnapshotOptions,
  ): Steps<Snapshot> {
    let encoding!: Steps;
    const snapshot = new Snapshot(model, nodes, exclusions, options, (steps) => (encoding = steps));
    yield* encoding;
    return snapshot;
  }

  partnerSide(side: Side): Side {
    return this.model.bipartite && side === 'left' ? 'right' : 'left';
  }

  /** Good until the next edit. */
  view(side: Side): SideView {
    const partnerSide = this.partnerSide(side);
    const host = this.host ?? this;
    const [owners, partners] = [this.nodes[side], host.nodes[partnerSide]];
    return (this.views[side] ??= {
      side,
      symmetric: !this.model.bipartite && host === this,
      fields: this.encoded.viewFields(side),
      checks: this.encoded.viewChecks(side, partnerSide),
      leastScore: leastScoreAbove(this.model.threshold),
      ownerHashes: this.idHashes[side].subarray(0, 2 * owners.size),
      partnerHashes: host.idHashes[partnerSide].subarray(0, 2 * partners.size),
      // Not shared: it is made anew after each edit, and dropped shared memory prompts no garbage collection.
      livePartners: partners.liveRows(),
      barred: (this.barred[side] ??= this.exclusions.byRow(side, owners.size, this.selves(side))),
    });
  }

  /** The columns that the model reads on a side. Nodes that agree in them differ by id alone. */
  usedColumns(side: Side): Column[] {
    const inputs = this.encoded.inputs.filter((input) => input.source.side === side);
    return [...new Set(inputs.flatMap((input) => input.sourceColumns()))];
  }

  /** Adds a node, or replaces its cells. Returns its row. */
  put(side: Side, id: string, cells: Iterable<readonly [string, Cell]>): number {
    const sizeBefore = this.nodes[side].size;
    const row = this.nodes[side].put(id, cells);
    if (row === sizeBefore) {
      this.hashIds(side, row);
      this.barred = {};
    }
    this.encodeRow(side, row);
    if (this.addresses?.[side].update(row)) this.barred = {};
    this.edited();
    return row;
  }

  /** Its values are blanked too, so that nothing tells this snapshot from one that never had the node. */
  delete(side: Side, id: string): void {
    if (this.nodes[side].rowOf(id) !== undefined) this.nodes[side].delete(this.put(side, id, []));
  }

  /** What derived columns count to. */
  get today(): IsoDate {
    return this.day;
  }

  /** The live rows with a derived value that is another on that day. */
  *movedBy(side: Side, today: IsoDate): Steps<number[]> {
    const computed = this.encoded.computed[side];
    return computed && computed.inputs.length > 0 && today !== this.day ? yield* computed.movedBy(today) : [];
  }

  *moveTo(today: IsoDate): Steps {
    const moved = { left: yield* this.movedBy('left', today), right: yield* this.movedBy('right', today) };
    this.day = today;
    for (const side of this.sides) for (const row of moved[side]) yield this.encodeRow(side, row);
    this.edits += moved.left.length + moved.right.length;
    this.views = {};
  }

  /** Replaces its exclusions. They hold for the nodes that it has now, and not for those that are added later. */
  *setExclusions(exclusions: Iterable<Exclusion>): Steps {
    const nodes = { owners: this.nodes, partners: (this.host ?? this).nodes, matchedSide: this.partnerSide('left') };
    const next = yield* Exclusions.of(exclusions, nodes);
    if (next.isEmpty && this.exclusions.isEmpty) return;
    this.exclusions = next;
    this.barred = {};
    this.views = {};
  }

  /** Edits leave old values behind. Past this point a fresh load is worth its time. */
  get isBloated(): boolean {
    return this.edits > 1000 + (this.nodes.left.size + this.nodes.right.size) / 4;
  }

  /** An estimate of its memory, made once: edits add little before it is bloated. */
  get byteLength(): number {
    return (this.loadedBytes ??=
      tableBytes(this.nodes.left) +
      tableBytes(this.nodes.right) +
      this.encoded.inputs
        .flatMap((input) => Object.values(input.values()))
        .reduce<number>((bytes, part) => bytes + (ArrayBuffer.isView(part) ? part.byteLength : 0), 0));
  }

  cellReport(): CellReport {
    return cellReportOf([
      ...this.sides.flatMap((side) => this.encoded.computed[side]?.inputs ?? []),
      ...this.encoded.inputs,
    ]);
  }

  private encodeRow(side: Side, row: number): void {
    this.encoded.computed[side]?.compute(row, this.day);
    for (const input of this.encoded.inputs) if (input.source.side === side) input.encode(row);
  }

  private *encode(exclusions: Iterable<Exclusion>): Steps {
    for (const side of this.sides) yield* this.encoded.computed[side]?.computeAll(this.day) ?? [];
    for (const input of this.encoded.inputs) yield* input.encodeAll();
    yield* this.setExclusions(exclusions);
    for (const side of this.sides) yield this.hashIds(side, 0);
    for (const side of this.addresses ? this.sides : []) {
      for (let row = 0; row < this.nodes[side].size; row++) {
        this.addresses![side].update(row);
        if (row % 1024 === 0) yield;
      }
    }
  }

  /** The pairs of an owner and a partner that are one person. */
  private selves(side: Side): number[] | undefined {
    return this.addresses?.[side].pairsWith((this.host ?? this).addresses![this.partnerSide(side)]);
  }

  private edited(): void {
    this.edits++;
    this.views = {};
  }

  private hashIds(side: Side, fromRow: number): void {
    const { ids } = this.nodes[side];
    const hashes = (this.idHashes[side] = withRoom(this.idHashes[side], 2 * ids.length));
    for (let row = fromRow; row < ids.length; row++) {
      hashes[2 * row] = hashText(ids[row], ID_SEEDS[0]);
      hashes[2 * row + 1] = hashText(ids[row], ID_SEEDS[1]);
    }
  }
}

/** Compares as the user does, in decimals: `threshold × SCORE_UNIT` alone may land just under a whole number. */
function leastScoreAbove(threshold: number): number {
  const nearest = Math.round(threshold * SCORE_UNIT);
  return nearest / SCORE_UNIT > threshold ? nearest : nearest + 1;
}

function tableBytes({ ids, columns }: NodeTable): number {
  let bytes = 0;
  for (const cells of [ids, ...[...columns.values()].map((column) => column.values)]) {
    bytes += 8 * ids.length;
    for (const cell of cells) bytes += STRING_OVERHEAD_BYTES + (cellNumbers(cell)?.byteLength ?? cellText(cell).length);
  }
  return bytes;
}
