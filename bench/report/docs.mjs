import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { availableParallelism, cpus, totalmem, type } from 'node:os';
import { projectFile } from '../harness/measure.mjs';
import { chartOf } from './chart.mjs';
import { sectionOf } from './page.mjs';

const PAGE = projectFile('docs/performance.md');
const RECORD = projectFile('bench/report/figures.json');
const START = '<!-- bench:start -->';
const END = '<!-- bench:end -->';

export function describeMachine() {
  const memory = `${Math.round(totalmem() / 2 ** 30)} GiB`;
  const commit = execFileSync('git', ['rev-parse', '--short', 'HEAD'], {
    cwd: projectFile('.'),
    encoding: 'utf8',
  }).trim();
  return `${availableParallelism()} cores of ${cpus()[0].model.trim()}, ${memory}, ${type()}, Node ${process.versions.node}, at commit ${commit}`;
}

/** Takes results, by scenario, into the record, and rewrites the page and its chart. Other scenarios keep their figures. */
export function writeDocs(results) {
  const record = JSON.parse(readFileSync(RECORD, 'utf8'));
  for (const [scenario, { machine, figures }] of Object.entries(results))
    record[scenario] = { machine, figures: figures.filter(({ isOfBaseline }) => !isOfBaseline) };
  const page = pageOf(record);
  writeFileSync(RECORD, `${JSON.stringify(record, null, 2)}\n`);
  writeFileSync(PAGE, page);
  const points = Object.values(results).flatMap((result) => result.points);
  if (points.length > 0) writeFileSync(projectFile('docs/performance.svg'), chartOf(points));
}

/** docs/performance.md, with the record between its markers. */
export function pageOf(record) {
  const page = readFileSync(PAGE, 'utf8');
  const [start, end] = [page.indexOf(START), page.indexOf(END)];
  if (start < 0 || end < start) throw new Error(`docs/performance.md needs the lines ${START} and ${END}.`);
  return [page.slice(0, start) + START, sectionOf(record), page.slice(end)].join('\n\n');
}
