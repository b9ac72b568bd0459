const MiB = 2 ** 20;

export const LIMITS = {
  columns: 2000,
  nodeBytes: MiB,
  idBytes: 512,
  nodesPerGroup: 5_000_000,
  requestBytes: 64 * MiB,
  /** Requests of one kind that are being answered, and that wait for that, at most `waitSeconds`. A larger pool admits more. */
  requestsInFlight: {
    read: { running: 256, runningPerDomain: 16, waitingPerDomain: 1000, waitSeconds: 30 },
    write: { running: 256, runningPerDomain: 4, waitingPerDomain: 1000, waitSeconds: 30 },
    upload: { running: 4, runningPerDomain: 1, waitingPerDomain: 32, waitSeconds: 240 },
    download: { running: 32, runningPerDomain: 4, waitingPerDomain: 4, waitSeconds: 5 },
  },
  httpConnections: 10_000,
  /** Of an answer in JSON. Downloads are streamed. */
  answerBytes: 16 * MiB,
  /** What a JSON body that is no upload may hold beside a node's metadata. */
  pairsPerRequest: 50_000,
  valuesPerRequest: 20_000,
  jsonDepth: 32,
  topK: 1000,
  /** The partners of a left node in an assignment. */
  leftMax: 1000,
  /** The rows of lists that `evaluate` reads. They are held in memory, at about 20 bytes each. */
  listRows: 100_000_000,
  /** Under the header of a workbook's sheet. */
  sheetRows: 2 ** 20 - 1,
  /** What a gzip, xlsx or Parquet file may unpack to. */
  unpackedBytes: 2048 * MiB,
  /** Past `freelyUnpackedBytes`, it may also be no more than this many times the file's size. No real table is. */
  unpackedRatio: 200,
  freelyUnpackedBytes: 128 * MiB,
  /** Long calls that run on threads, such as previews, and reads that score a group on the main thread, in slices. */
  threadTasks: { running: 4, runningPerDomain: 1, waitingPerDomain: 100 },
  assignments: { running: 2, runningPerDomain: 1, waitingPerDomain: 100 },
  scoringReads: { running: Infinity, runningPerDomain: 4, waitingPerDomain: 10_000 },
  /** The ids of listed nodes that a process remembers, for all its groups. */
  partnerIdBytes: 64 * MiB,
  /** A page of nodes ends with the node that takes it past this size. */
  pageBytes: 2 * MiB,
  /** In a stored group with more columns than `aboveColumns`, inference passes over those that under `share` of a side fill. */
  rareColumns: { aboveColumns: 100, share: 0.001 },
} as const;
