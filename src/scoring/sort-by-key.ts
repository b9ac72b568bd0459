/** Below this, insertion beats another round of buckets. */
const SMALL_RUN = 12;

/** The most keys that can be sorted: more than a list of the greatest depth ever holds. */
const MOST_KEYS = 4096;

// Constant, so that the compiler knows their addresses and lengths.
const spareKeys = new Float64Array(MOST_KEYS);
const spareRows = new Int32Array(MOST_KEYS);
const buckets = new Int32Array(MOST_KEYS);
const ends = new Int32Array(MOST_KEYS + 1);

/**
 * Sorts `keys[0..count)` upwards, and moves `rows` along. Equal keys keep their order.
 * It deals keys into buckets by their value, which for a list's keys is several times faster than comparing them.
 */
export function sortByKey(keys: Float64Array, rows: Int32Array, count: number): void {
  if (count > MOST_KEYS) throw new RangeError(`Cannot sort ${count} keys.`);
  if (count > SMALL_RUN) deal(keys, rows, 0, count);
  for (let i = 1; i < count; i++) {
    const key = keys[i];
    if (keys[i - 1] <= key) continue;
    const row = rows[i];
    let at = i;
    for (; at > 0 && keys[at - 1] > key; at--) {
      keys[at] = keys[at - 1];
      rows[at] = rows[at - 1];
    }
    keys[at] = key;
    rows[at] = row;
  }
}

/** Leaves every key within `SMALL_RUN` places of its own. */
function deal(keys: Float64Array, rows: Int32Array, from: number, to: number): void {
  let least = keys[from];
  let most = least;
  for (let i = from + 1; i < to; i++) {
    if (keys[i] < least) least = keys[i];
    if (keys[i] > most) most = keys[i];
  }
  if (least === most) return;

  const count = to - from;
  const bucketsPerKey = (count - 0.5) / (most - least);
  for (let bucket = 0; bucket <= count; bucket++) ends[bucket] = 0;
  for (let i = from; i < to; i++) {
    buckets[i] = (keys[i] - least) * bucketsPerKey;
    spareKeys[i] = keys[i];
    spareRows[i] = rows[i];
  }
  for (let i = from; i < to; i++) ends[buckets[i] + 1]++;
  let crowded: number[] | undefined;
  ends[0] = from;
  for (let bucket = 1, end = from; bucket <= count; bucket++) {
    const size = ends[bucket];
    ends[bucket] = end += size;
    if (size > SMALL_RUN) (crowded ??= []).push(end - size, end);
  }
  for (let i = from; i < to; i++) {
    const at = ends[buckets[i]]++;
    keys[at] = spareKeys[i];
    rows[at] = spareRows[i];
  }
  if (crowded) for (let i = 0; i < crowded.length; i += 2) deal(keys, rows, crowded[i], crowded[i + 1]);
}
