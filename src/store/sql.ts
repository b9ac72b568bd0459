import type { Result, Session } from './connection/database.js';

/** A statement, or a part of one, that carries its values. They are numbered only when the whole is run. */
export class Sql<Row = Record<string, unknown>> {
  constructor(
    private readonly texts: readonly string[],
    private readonly holes: readonly unknown[],
  ) {}

  run(session: Session): Promise<Result<Row>> {
    const { text, values } = this.compile();
    return session.query<Row>(text, values);
  }

  async rows(session: Session): Promise<Row[]> {
    return (await this.run(session)).rows;
  }

  compile(values: unknown[] = []): { text: string; values: unknown[] } {
    const spell = (hole: unknown): string =>
      hole instanceof Sql ? hole.compile(values).text : `$${values.push(hole ?? null)}`;
    return { text: this.texts.reduce((text, next, at) => text + spell(this.holes[at - 1]) + next), values };
  }
}

/** A hole that holds another `sql` is spliced in. Any other becomes a parameter of its own; undefined is null. */
export function sql<Row = Record<string, unknown>>(texts: TemplateStringsArray, ...holes: unknown[]): Sql<Row> {
  return new Sql(texts, holes);
}

/** SQL that is written in the source, such as a list of columns. Never a user's text. */
export function raw(text: string): Sql {
  return new Sql([text], []);
}
