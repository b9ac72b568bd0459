/** The marks that part items. The less likely one is to stand inside an item, the earlier it comes. */
export const MARKS = ['|', ':::', ';', '\n', ','];

const BRACKETED = /\([^()]*(?:\([^()]*\)[^()]*)*\)|\[[^[\]]*\]/g;

/** The text with the commas and semicolons in brackets blotted out: they belong to an item. It keeps its length. */
export function outsideBrackets(text: string): string {
  return text.replace(BRACKETED, (bracketed) => bracketed.replace(/[,;]/g, '_'));
}

export function splitAt(text: string, marks: readonly string[]): string[] {
  return marks.reduce(
    (parts, mark) =>
      parts.flatMap((part) => {
        let end = -mark.length;
        return outsideBrackets(part)
          .split(mark)
          .map(({ length }) => part.slice(end + mark.length, (end += mark.length + length)));
      }),
    [text],
  );
}
