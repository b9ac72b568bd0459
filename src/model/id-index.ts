/** Alike for two ids that differ only in their capitals, or in what nobody can see. */
export function foldId(id: string): string {
  return (/[^ -~]/.test(id) ? id.replace(/\p{Cf}/gu, '').normalize('NFC') : id).trim().toLowerCase();
}

/** The ids of a side, for finding those that a person typed. */
export class IdIndex {
  private readonly exact: Set<string>;
  private folded: Map<string, string[]> | undefined;

  constructor(ids: Iterable<string> = []) {
    this.exact = new Set(ids);
  }

  add(id: string): void {
    this.exact.add(id);
    this.folded = undefined;
  }

  has(id: string): boolean {
    return this.exact.has(id);
  }

  /** The id itself if it is there; otherwise those that it spells in other capitals. */
  find(id: string): readonly string[] {
    if (this.exact.has(id)) return [id];
    if (!this.folded) {
      this.folded = new Map();
      for (const known of this.exact) {
        const key = foldId(known);
        if (!this.folded.get(key)?.push(known)) this.folded.set(key, [known]);
      }
    }
    return this.folded.get(foldId(id)) ?? [];
  }
}
