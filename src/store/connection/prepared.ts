const names = new Map<string, string>();

/**
 * Marks a statement that runs for every request, so that each connection to a server parses and plans it only once. Its
 * text must be a constant, and its best plan must not depend on its parameters.
 */
export function prepared(sql: string): string {
  if (!names.has(sql)) names.set(sql, `matchloom_${names.size}`);
  return sql;
}

export function preparedName(sql: string): string | undefined {
  return names.get(sql);
}
