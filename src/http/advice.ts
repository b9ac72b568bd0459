/** The library's advice names commands and flags. A caller over HTTP has routes and keys of the model in their place. */
const ADVICE: [RegExp, string][] = [
  [/, or replace those nodes with --replace/g, ''],
  [/(with|use) --id\b/g, '$1 "id" in the model'],
  [/edit what `matchloom model` prints and pass it to --model/g, 'PUT a model with "fields"'],
  [/, or --preset linkage/g, ''],
  [/`matchloom model FILE` prints a valid one to start from/g, '/openapi.json describes it'],
  [/ If you have no model yet, `matchloom model FILE`[^.]*\./g, ''],
  [
    /`matchloom group list` shows the groups, and `matchloom import` makes one/g,
    'GET /v1/domains/{domain}/groups lists the groups, and a PUT makes one',
  ],
  [/\(cycle --refit\)/g, '(POST /cycles with {"refit": true})'],
];

export function httpWording(message: string): string {
  return ADVICE.reduce((text, [advice, words]) => text.replaceAll(advice, words), message);
}
