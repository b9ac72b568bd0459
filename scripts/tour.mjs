// What `npm start` shows: two examples, through the same commands that a user would type.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

const inProject = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));
const EXAMPLE = 'examples/mentoring';
// The tour must not write to a database that the user's environment happens to name.
const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith('MATCHLOOM_')));

function step(words, command) {
  console.log(`\n# ${words}\n$ npx matchloom ${command}`);
  const typed = command.match(/"[^"]*"|\S+/g).map((word) => word.replaceAll('"', ''));
  const args = [inProject('dist/cli/main.js'), ...typed];
  const { status } = spawnSync(process.execPath, args, { cwd: inProject('.'), env, stdio: 'inherit' });
  if (status !== 0) process.exit(status ?? 1);
}

function idsOf(file) {
  const [, ...rows] = readFileSync(inProject(`${EXAMPLE}/${file}`), 'utf8')
    .trim()
    .split('\n');
  return rows.map((row) => row.split(',')[0]);
}

const mentees = idsOf('mentees.csv');
const mentors = idsOf('mentors.csv');

step(
  'Pair the people of two invented forms, with no model, and give no coach more than they offered',
  'assign examples/forms/learners.csv examples/forms/coaches.csv --right-max "How many learners can you take?" --with "What is your name?" --with "Your name"',
);
step(
  'Store some invented mentees and mentors in the embedded database, in .matchloom/',
  `import mentoring ${EXAMPLE}/mentees.csv ${EXAMPLE}/mentors.csv --model ${EXAMPLE}/model.json`,
);
step('Make their lists', 'cycle mentoring');
step("A mentee's best mentors, with each field's share of the score", `show mentoring ${mentees[2]} -n 3`);
step("A mentor's best mentees", `show mentoring ${mentors[1]} --side right -n 2`);

console.log(`
Try next:
  npx matchloom show mentoring ${mentees[0]} ${mentors[0]}
      why a pair is listed, or is not
  npx matchloom export mentoring -o matches.csv
      every list, as CSV
  npx matchloom match YOUR-FILE.csv -k 10
      your own table, with no model and no database
  npx matchloom serve
      the HTTP API, and a link that opens the web console
  npx matchloom --help
`);
