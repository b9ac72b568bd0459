const MiB = 2 ** 20;

export const LIMITS = {
  columns: 2000,
  nodeBytes: MiB,
  idBytes: 512,
  nodesPerGroup: 5_000_000,
  requestBytes: 64 * MiB,
  jsonDepth: 32,
  topK: 1000,
  /** The rows of lists that `evaluate` reads. They are held in memory, at about 20 bytes each. */
  listRows: 100_000_000,
  /** What a gzip, xlsx or Parquet file may unpack to. */
  unpackedBytes: 2048 * MiB,
  /** Past `freelyUnpackedBytes`, it may also be no more than this many times the file's size. No real table is. */
  unpackedRatio: 200,
  freelyUnpackedBytes: 128 * MiB,
} as const;
