import { embeddingsScenario } from '../harness/embeddings.mjs';

export const { about, run } = embeddingsScenario({ rows: 50_000, length: 384, mostCpu: 1 });
