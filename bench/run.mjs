import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { Command, InvalidArgumentError, Option } from 'commander';
import { Bench } from './harness/bench.mjs';
import { COMMAND, projectFile } from './harness/measure.mjs';
import { hasPeers, HOW_TO_GET_PEERS } from './harness/peers.mjs';
import { Unavailable } from './harness/postgres.mjs';
import { describeMachine, writeDocs } from './report/docs.mjs';
import { Findings, verdictOf } from './report/findings.mjs';
import { tableOf } from './report/table.mjs';

const WORK = projectFile('bench/.work');

/** A scenario is a file `NN-name.mjs` that exports `about` and `run(bench, findings)`. The number orders the table. */
const scenarios = await Promise.all(
  readdirSync(projectFile('bench/scenarios'))
    .sort()
    .map(async (file) => ({ name: file.replace(/^\d+-|\.mjs$/g, ''), ...(await import(`./scenarios/${file}`)) })),
);

function parseScale(text) {
  if (!(Number(text) > 0)) throw new InvalidArgumentError('It must be a number above 0.');
  return Number(text);
}

const program = new Command('npm run bench --')
  .description('Measures matchloom beside its peers. Results are kept, so scenarios can be run in several goes.')
  .argument('[scenarios...]', 'which to run; all by default')
  .option('--scale <factor>', 'multiplies the rows, for a quick trial; the targets are meant for 1', parseScale, 1)
  .addOption(new Option('--python <path>', 'a Python that has the peers').env('BENCH_PYTHON').default('python3'))
  .option('--workloads <dir>', 'use the generate.mjs, *.model.json and peers.py there', (path) => resolve(path))
  .option('--baseline <dir>', 'compare each `match` with that of the built checkout there', (path) => resolve(path))
  .option('--sets <dir>', 'labelled sets, each a folder of left.csv, truth.csv and perhaps right.csv', (path) =>
    resolve(path),
  )
  .option('--report', 'run nothing, and print the kept results')
  .option('--write-docs', 'put all kept results into docs/performance.md, and draw its chart')
  .addHelpText(
    'after',
    `\nScenarios:\n${scenarios.map(({ name, about }) => `  ${name.padEnd(18)}${about}`).join('\n')}`,
  )
  .parse();
const { scale, python, workloads, sets, baseline, report, writeDocs: wantsDocs } = program.opts();
if (baseline && !existsSync(join(baseline, COMMAND)))
  program.error(`There is no ${COMMAND} in ${baseline}. Run "npm run build" there.`, { exitCode: 2 });
const unknown = program.args.find((name) => !scenarios.some((scenario) => scenario.name === name));
if (unknown) program.error(`There is no scenario "${unknown}". See --help for the list.`, { exitCode: 2 });

const chosen = scenarios.filter(({ name }) => program.args.length === 0 || program.args.includes(name));
const resultFile = ({ name }) => join(WORK, `results-${scale}`, `${name}.json`);
const keptResults = (wanted) =>
  Object.fromEntries(
    wanted
      .filter((scenario) => existsSync(resultFile(scenario)))
      .map((scenario) => [scenario.name, JSON.parse(readFileSync(resultFile(scenario), 'utf8'))]),
  );

async function runScenario(scenario, bench) {
  console.error(`\n${scenario.name}: ${scenario.about}`);
  const findings = new Findings();
  try {
    await scenario.run(bench, findings);
    const { figures, points } = findings;
    mkdirSync(dirname(resultFile(scenario)), { recursive: true });
    writeFileSync(resultFile(scenario), JSON.stringify({ machine: describeMachine(), figures, points }));
  } catch (error) {
    if (error instanceof Unavailable) console.error(`Skipped: ${error.message}.`);
    else {
      console.error(error);
      process.exitCode = 1;
    }
  }
  if (findings.figures.length > 0) console.log(tableOf(findings.figures));
  return findings.figures;
}

async function runChosen() {
  const withPeers = await hasPeers(python);
  if (!withPeers) console.error(`Running without peers. ${HOW_TO_GET_PEERS}`);
  const bench = new Bench({ work: WORK, scale, workloads, sets, baseline, python: withPeers ? python : undefined });
  process.on('exit', () => bench.close());
  const figures = [];
  for (const scenario of chosen) figures.push(...(await runScenario(scenario, bench)));
  return figures;
}

const figures = report ? Object.values(keptResults(chosen)).flatMap((result) => result.figures) : await runChosen();
if (report) console.log(tableOf(figures));
const countOf = (verdict) => figures.filter((figure) => verdictOf(figure) === verdict).length;
console.log(`\nTargets: ${countOf('met')} met, ${countOf('missed')} missed, on ${describeMachine()}.`);
if (wantsDocs) writeDocs(keptResults(scenarios));
