/** Runs the work that is given under one key in order, each when the last has ended. */
export class OneAtATime {
  private readonly lastEnds = new Map<string, Promise<unknown>>();

  isBusy(key: string): boolean {
    return this.lastEnds.has(key);
  }

  async run<Value>(key: string, work: () => Promise<Value>): Promise<Value> {
    const result = Promise.resolve(this.lastEnds.get(key)).then(work);
    const end = result.catch(() => {});
    this.lastEnds.set(key, end);
    try {
      return await result;
    } finally {
      if (this.lastEnds.get(key) === end) this.lastEnds.delete(key);
    }
  }
}
