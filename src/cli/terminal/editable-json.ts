/** A line for each key, field and rule, so that one is easy to change or delete. */
export function editableJson(model: object): string {
  const members = Object.entries(model)
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => {
      const items =
        Array.isArray(value) && typeof value[0] === 'object' ? value.map((item) => `    ${oneLine(item)}`) : [];
      return `  ${JSON.stringify(key)}: ${items.length > 0 ? `[\n${items.join(',\n')}\n  ]` : oneLine(value)}`;
    });
  return `{\n${members.join(',\n')}\n}`;
}

function oneLine(value: unknown): string {
  return JSON.stringify(value, null, 1)
    .replace(/(?<=\[)\n *|\n *(?=\])/g, '')
    .replace(/\n */g, ' ');
}
