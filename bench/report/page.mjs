// The tables of docs/performance.md. Each figure stands once: a baseline shows only as a ratio.
import { amount } from './table.mjs';

/** What a user chooses by: the words for it, then its scenario, its measure, and words of its work if there are several. */
const HEADLINES = [
  ['100,000 `profiles`, exact: CPU', 'profiles', 'CPU'],
  ['100,000 `profiles`, exact: memory', 'profiles', 'peak memory'],
  ['1,000,000 `profiles` by LSH: CPU', 'lsh', 'CPU'],
  ['1,000,000 `profiles` by LSH: memory', 'lsh', 'peak memory'],
  ['1,000,000 `profiles` by LSH: recall', 'lsh', 'true recall'],
  ['5,000,000 `profiles` by LSH, K = 10, a full cycle: memory', 'five-million', 'full cycle, peak memory'],
  ['Text, 50,000 × 50,000, K = 10: CPU', 'text', 'CPU'],
  ['Embeddings, 50,000 of 384, K = 10: CPU', 'embeddings-384', 'CPU'],
  ['Assigning 100,000 to 20,000, proven optimal: CPU', 'assignment', 'CPU', '100,000'],
  ['A full cycle of 100,000 on Postgres', 'postgres', 'full cycle, wall'],
  ['One change to 100,000, in a running service', 'warm-worker', '1 change, median of 7, wall'],
  ['Reads over HTTP, on Postgres', 'http', 'idle, rate', 'Postgres'],
];

/** `record` holds `{machine, figures}` by scenario. */
export function sectionOf(record) {
  const figures = Object.entries(record).flatMap(([scenario, result]) =>
    result.figures.map((figure) => ({ scenario, ...figure })),
  );
  const headlines = HEADLINES.map(([words, ...place]) => [words, figureAt(figures, ...place)]);
  const shown = new Set(headlines.map(([, figure]) => keyOf(figure)));
  const others = figures.filter((figure) => !headlines.some(([, headline]) => headline === figure));

  return [
    table(
      ['Work', 'matchloom', 'Beside', 'Command'],
      headlines.map(([words, figure]) => [
        words,
        amount(figure.value, figure.unit),
        ratioOf(figure),
        `\`npm run bench -- ${figure.scenario}\``,
      ]),
    ),
    ...groups(Object.entries(record), ([, { machine }]) => machine).map(machineLine),
    '![CPU time against rows, for matchloom and its peers](performance.svg)',
    '## More figures',
    'Each comes from `npm run bench -- SCENARIO`.',
    table(
      ['Scenario', 'Work', 'Figures'],
      groups(others, ({ scenario, work }) => scenario + work).map((row) => [
        `\`${row[0].scenario}\``,
        row[0].work,
        row.map((figure) => phraseOf(figure, shown)).join('; '),
      ]),
    ),
  ].join('\n\n');
}

function figureAt(figures, scenario, measure, work = '') {
  const found = figures.find(
    (figure) => figure.scenario === scenario && figure.measure === measure && figure.work.includes(work),
  );
  if (!found) throw new Error(`The scenario ${scenario} has no figure "${measure}". Correct HEADLINES.`);
  return found;
}

const keyOf = ({ work, measure }) => `${work}: ${measure}`;

function ratioOf({ value, beside }) {
  return beside
    ? `${(value / beside.value).toLocaleString('en', { maximumSignificantDigits: 2 })} × ${beside.name}`
    : '';
}

function phraseOf(figure, shown) {
  if (shown.has(keyOf(figure))) return `${figure.measure} ${ratioOf(figure)}`;
  return `${figure.measure}: ${amount(figure.value, figure.unit)}${figure.beside ? ` (${ratioOf(figure)})` : ''}`;
}

function machineLine(results, _, machines) {
  const which = machines.length === 1 ? '' : `: ${results.map(([scenario]) => `\`${scenario}\``).join(', ')}`;
  return `Measured on ${results[0][1].machine}${which}.`;
}

function groups(items, keyOfItem) {
  return [...new Set(items.map(keyOfItem))].map((key) => items.filter((item) => keyOfItem(item) === key));
}

function table(header, rows) {
  return [header, header.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}
