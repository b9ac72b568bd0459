import type { Session } from './connection/database.js';

const ROWS_PER_FETCH = 10_000;

/** The rows of a select, in pages. It needs a transaction, and only one may be read at a time in it. */
export async function* cursorPages<Row>(
  session: Session,
  select: string,
  parameters: readonly unknown[],
): AsyncGenerator<Row[]> {
  await session.query(`declare pages no scroll cursor for ${select}`, parameters);
  let rows: Row[];
  do {
    ({ rows } = await session.query<Row>(`fetch ${ROWS_PER_FETCH} from pages`));
    yield rows;
  } while (rows.length === ROWS_PER_FETCH);
  await session.query('close pages');
}
