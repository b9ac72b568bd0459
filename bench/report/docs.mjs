import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { availableParallelism, cpus, totalmem, type } from 'node:os';
import { projectFile } from '../harness/measure.mjs';
import { chartOf } from './chart.mjs';
import { tableOf } from './table.mjs';

const START = '<!-- bench:start -->';
const END = '<!-- bench:end -->';

export function describeMachine() {
  const memory = `${Math.round(totalmem() / 2 ** 30)} GiB`;
  return `${availableParallelism()} cores of ${cpus()[0].model.trim()}, ${memory}, ${type()}, Node ${process.versions.node}`;
}

/** Rewrites what lies between the markers in docs/performance.md, and the chart beside it. */
export function writeDocs(results) {
  const points = results.flatMap((result) => result.points);
  if (points.length > 0) writeFileSync(projectFile('docs/performance.svg'), chartOf(points));

  const machines = new Set(results.map(({ machine }) => machine));
  const section = [
    START,
    `Measured by \`npm run bench\` on ${[...machines].join('; and on ')}.`,
    tableOf(results.flatMap(({ figures }) => figures)),
    ...(points.length > 0 ? ['![CPU time against rows, for matchloom and its peers](performance.svg)'] : []),
    END,
  ].join('\n\n');

  const path = projectFile('docs/performance.md');
  const page = existsSync(path) ? readFileSync(path, 'utf8') : '';
  const [start, end] = [page.indexOf(START), page.indexOf(END)];
  if (start < 0 || end < start) throw new Error(`docs/performance.md needs the lines ${START} and ${END}.`);
  writeFileSync(path, page.slice(0, start) + section + page.slice(end + END.length));
}
