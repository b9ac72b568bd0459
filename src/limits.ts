const MiB = 2 ** 20;

export const LIMITS = {
  columns: 2000,
  nodeBytes: MiB,
  idBytes: 512,
  nodesPerGroup: 5_000_000,
  requestBytes: 64 * MiB,
  jsonDepth: 32,
  topK: 1000,
} as const;
