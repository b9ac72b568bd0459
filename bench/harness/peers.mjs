import { run } from './measure.mjs';

const RESULT_LINE = /^(.*?) +([\d.]+) cpu s +recall ([\d.]+)(?: +result ([\d.]+))?$/gm;

export const HOW_TO_GET_PEERS = `The peers need a Python that has them. To get one from conda-forge:
  micromamba create -y -p ~/peers -c conda-forge python faiss-cpu python-duckdb datasketch scipy pandas ortools-python
  npm run bench -- --python ~/peers/bin/python`;

export async function hasPeers(python) {
  try {
    await run(python, ['-c', 'import faiss, duckdb, datasketch, scipy, pandas, ortools']);
    return true;
  } catch {
    return false;
  }
}

/** What a script of peers prints, as `{name, tool, value, recall, result?}`. The value is in CPU seconds. */
export async function timePeers(python, script, args) {
  const { output } = await run(python, [script, ...args]);
  return Array.from(output.matchAll(RESULT_LINE), ([, name, seconds, recall, result]) => ({
    name,
    tool: name.split(',')[0],
    value: Number(seconds),
    recall: Number(recall),
    ...(result && { result: Number(result) }),
  }));
}
