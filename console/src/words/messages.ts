/** The server's advice names flags and keys of a model file, where the console has its own controls. */
const ADVICE: [RegExp, string][] = [
  [/(with|use) --id\b/g, '$1 the box “Id column”'],
  [/edit what `matchloom model` prints and pass it to --model/g, 'use the group’s Tune page'],
  [
    /use "against" in a model, or --preset linkage/g,
    'add a field on the Tune page, or look for “The same thing twice”',
  ],
  [/ If you have no model yet, `matchloom model FILE`[^.]*\./g, ''],
  [/Correct the (model|request)\. (`matchloom model FILE`|\/openapi\.json).*/g, ''],
];

export function consoleWording(message: string): string {
  return ADVICE.reduce((text, [advice, words]) => text.replaceAll(advice, words), message).trim();
}
