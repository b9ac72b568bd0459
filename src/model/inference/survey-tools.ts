import { columnKey } from '../../core/column-name.js';

/** The columns that each tool adds to its exports. `marks` are its alone; `others` could be anyone's question. */
const TOOLS = [
  {
    tool: 'Qualtrics',
    marks:
      'RecordedDate, Duration (in seconds), DistributionChannel, UserLanguage, LocationLatitude, ExternalReference, Q_RecaptchaScore',
    others: 'StartDate, EndDate, Status, Response Type, Progress, Finished, LocationLongitude, External Data Reference',
    pattern: /^Q_|: Timing - /,
  },
  { tool: 'SurveyMonkey', marks: 'Collector ID, Custom Data 1, IP Address', others: 'Start Date, End Date' },
  {
    tool: 'Microsoft Forms',
    marks: 'Start time, Completion time, Last modified time, Total points, Quiz feedback',
    others: '',
    pattern: /^(?:Points|Feedback) - /,
  },
  {
    tool: 'Typeform',
    marks: 'Network ID, Start Date (UTC), Submit Date (UTC), Stage Date (UTC)',
    others: 'Response Type, Ending',
  },
  { tool: 'Google Forms', marks: 'Timestamp, Total score', others: '', pattern: / \[(?:Score|Feedback)\]$/ },
  { tool: 'Wenjuanxing', marks: '提交答卷时间, 所用时间, 来源详情, 来自IP', others: '序号, 来源, 总分' },
].map(({ marks, others, ...rest }) => ({ ...rest, marks: keysOf(marks), others: keysOf(others) }));

const FEWEST_MARKS = 2;

function keysOf(names: string): string[] {
  return [...new Set(names.split(', ').filter(Boolean).map(columnKey))];
}

/** The tool that added each column, for the tools whose marks are among these headers. */
export function toolsColumns(headers: string[]): Map<string, string> {
  const keys = new Set(headers.map(columnKey));
  const used = TOOLS.filter(({ marks }) => marks.filter((mark) => keys.has(mark)).length >= FEWEST_MARKS);
  return new Map(
    used.flatMap(({ tool, marks, others, pattern }) =>
      headers
        .filter((header) => [...marks, ...others].includes(columnKey(header)) || pattern?.test(header))
        .map((header) => [header, tool]),
    ),
  );
}
