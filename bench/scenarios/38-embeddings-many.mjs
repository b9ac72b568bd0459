import { embeddingsScenario } from '../harness/embeddings.mjs';

export const { about, run } = embeddingsScenario({ rows: 200_000, length: 384, mostCpu: 0.4 });
