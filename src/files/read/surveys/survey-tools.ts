// A survey tool's export becomes a table with one header, and one column for each question. Google Forms writes it so.
import type { Steps } from '../../../core/long-work/steps.js';
import type { OnNote } from '../../../core/notes.js';
import type { Heading } from '../grid/heading.js';
import type { TableBuilder } from '../table-builder.js';
import { joinTickBoxes, type Part, splitEndedLists } from './tick-boxes.js';

type Rows = readonly (readonly string[])[];

interface SurveyTool {
  name: string;
  /** How many of these rows are its header; 0 if they are not its export. */
  headerRows(rows: Rows): number;
  columns(rows: Rows): Part[];
  tidy(table: TableBuilder, columns: Part[]): Steps;
}

const IMPORT_ID = /^\{"ImportId"/;
const MOMENT = /^\d[\d./-]{5,9}[ T]\d\d?:\d\d/;
/** What SurveyMonkey writes under a question that has one column. */
const WHOLE_ANSWER = /^(?:|(?:open-ended )?response)$/i;

const TOOLS: SurveyTool[] = [
  {
    // Codes, then wording, then (in text files) each column's id as JSON.
    name: 'Qualtrics',
    headerRows([codes, wording = [], ids = []]) {
      if (ids.some((text) => IMPORT_ID.test(text))) return 3;
      const isWorded = (code: string): boolean => /^\D+$/.test(wording[codes.indexOf(code)] ?? '');
      return ['StartDate', 'EndDate', 'RecordedDate'].filter(isWorded).length >= 2 ? 2 : 0;
    },
    columns: ([codes, wording]) =>
      codes.map((code, i) => {
        const text = wording[i].replace(/ - Selected Choice(?= - |$)/, '');
        if (!/^Q\d/i.test(code) && !/^.+_\d+$/.test(code)) return { name: code };
        const [, question, option] =
          /^(.*?) - Selected Choice - (.+)$/s.exec(wording[i]) ?? /^(.*) - (.+)$/s.exec(text) ?? [];
        const stem = /^(.+)_\d+$/.exec(code)?.[1];
        return { name: `${code}: ${text}`, ...(stem && option && { question: `${stem}: ${question}`, option }) };
      }),
    tidy: joinTickBoxes,
  },
  {
    // Each question stands over the first of its columns, and its options or rows stand under it.
    name: 'SurveyMonkey',
    headerRows: ([questions, options]) =>
      options?.[0] === '' &&
      WHOLE_ANSWER.test(options[1]) &&
      (/^respondent.?id$/i.test(questions[0]) || options.includes('Open-Ended Response'))
        ? 2
        : 0,
    columns: ([questions, options]) =>
      options.map((option, i) => {
        const question = questions.findLast((text, at) => at <= i && text !== '') ?? '';
        return WHOLE_ANSWER.test(option)
          ? { name: questions[i] }
          : { name: `${question} - ${option}`, question, option };
      }),
    tidy: joinTickBoxes,
  },
  {
    // Its own headers are translated, but always start with an id and two times.
    name: 'Microsoft Forms',
    headerRows: ([names, first]) =>
      /^id$/i.test(names[0]) && names.length > 5 && first?.slice(1, 3).every((text) => MOMENT.test(text)) ? 1 : 0,
    columns: ([names]) => names.map((name) => ({ name })),
    tidy: splitEndedLists,
  },
];

/** The heading of a survey tool's export. It starts at `guess`, or above it: a row of questions may be as sparse as a title. */
export function readSurvey(
  name: string,
  rows: Rows,
  guess: number,
  onNote: OnNote,
): (Pick<Heading, 'names' | 'end' | 'tidy'> & { start: number }) | undefined {
  for (let start = 0; start <= guess; start++) {
    const own = rows.slice(start);
    const tool = TOOLS.find((candidate) => candidate.headerRows(own) > 0);
    if (!tool) continue;
    const columns = tool.columns(own);
    const height = tool.headerRows(own);
    if (height > 1) {
      const message = `${name} is read as an export of ${tool.name}, whose header has ${height} rows.`;
      onNote({ level: 'info', code: 'survey-export', message });
    }
    return {
      start,
      end: start + height,
      names: columns.map((column) => column.name),
      tidy: (table) => tool.tidy(table, columns),
    };
  }
  return undefined;
}
