/** How many rows from the top are looked at. */
export const SAMPLE_ROWS = 60;
const MAX_TITLE_ROWS = 12;
/** Words that head a column, and are nobody's value. */
export const NAMES_ID = /^(?:(?:\w+[ _])?id|name|e-?mail)$/i;

export const isFilled = (cell: string): boolean => cell.trim() !== '';

/** Which of a table's first rows is its header: the first that is filled, unless that is clearly a title. */
export function findHeader(rows: readonly (readonly string[])[]): number {
  const filled = rows.map((row) => row.filter(isFilled).length);
  const used = [...rows.keys()].filter((row) => filled[row] > 0);
  const widest = Math.max(0, ...filled);
  for (const [position, header] of used.slice(0, MAX_TITLE_ROWS + 1).entries()) {
    if (filled[header] * 2 <= widest || (rows[header][0].startsWith('#') && isComment(rows, header))) continue;
    const above = used.slice(0, position);
    // "Exported, 3 March" above an empty row may be more than half as wide as a narrow table.
    const next = used[position + 1];
    if (next > header + 1 && filled[next] > filled[header] && looksLikeNames(rows[next])) continue;
    if (isRagged(rows, above, header)) break;
    return above.every((row) => isTitle(rows, row, header)) ? header : used[0];
  }
  return used[0] ?? 0;
}

/** A row that is too long among rows of one length is a fault of the table, and does not make those above it titles. */
function isRagged(rows: readonly (readonly string[])[], above: number[], row: number): boolean {
  const { length } = rows[above[0] ?? row];
  const others = [...above.map((at) => rows[at]), ...rows.slice(row + 1).filter((cells) => cells.some(isFilled))];
  return (
    length > 1 && length < rows[row].length && others.length > 1 && others.every((cells) => cells.length === length)
  );
}

/** A header may start with `#` too. A comment has another width than the next row, or the spaced commas of prose. */
function isComment(rows: readonly (readonly string[])[], row: number): boolean {
  if (row + 1 === rows.length) return false;
  const [cells, next] = [rows[row], rows[row + 1]];
  if (cells.length !== next.length) return true;
  const isProse = (texts: readonly string[]): boolean =>
    texts.length > 1 && texts.slice(1).every((text) => text.startsWith(' '));
  return /^#\s*\S+\s+\S/.test(cells[0]) && isProse(cells) && !isProse(next) && looksLikeNames(next);
}

function isTitle(rows: readonly (readonly string[])[], row: number, header: number): boolean {
  const texts = rows[row].filter(isFilled);
  if (texts[0].startsWith('#')) return true;
  // A header such as ",name" has left its first column unnamed.
  if (rows[row].length === 2 && !isFilled(rows[row][0])) return false;
  const isSetApart = rows.slice(row, header).some((between) => !between.some(isFilled));
  if (texts.length === 1 && (isSetApart || /\S\s+\S/.test(texts[0]))) return true;
  return looksLikeNames(rows[header]);
}

function looksLikeNames(row: readonly string[]): boolean {
  const texts = row.filter(isFilled);
  return new Set(texts).size === texts.length && texts.every((text) => /\p{L}/u.test(text));
}

/** Filled rows, with a hole wherever empty lines part two of them. */
export function withGaps<Row extends { line: number; lastLine: number }>(rows: Row[]): (Row | undefined)[] {
  return rows.flatMap((row, i) => (i > 0 && row.line > rows[i - 1].lastLine + 1 ? [undefined, row] : [row]));
}

/** Whether the first row names sections, each over one or more columns, and the second is the header. */
export function isBand([band, names, ...body]: readonly (readonly string[])[]): boolean {
  if (body.length < 2 || !looksLikeNames(names)) return false;
  // A merged cell is saved as its text and blanks, or as its text repeated.
  const spans = band.some((text, i) => i > 0 && names[i] !== '' && (text === '' || text === band[i - 1]));
  if (!spans || band.some((text, i) => NAMES_ID.test(text) && names[i] !== '')) return false;

  const columns = names.map((name, i) => ({ name, values: body.map((row) => row[i]).filter(isFilled) }));
  if (columns.some(({ name, values }) => values.includes(name))) return false;
  const startsAsNumber = (text: string): boolean => /^[-+]?\d/.test(text);
  const unlike = columns.filter(({ name, values }) => {
    if (name === '' || values.length < 2) return false;
    return values.every(startsAsNumber) ? !startsAsNumber(name) : new Set(values).size * 4 <= values.length;
  });
  // A cell that is merged down over both rows leaves the lower one blank.
  const isMergedDown = band[0] !== '' && names[0] === '' && columns[0].values.length === body.length;
  return unlike.length >= (isMergedDown ? 1 : 2) || names.some((name) => NAMES_ID.test(name));
}
