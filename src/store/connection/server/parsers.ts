import { createRequire } from 'node:module';
import pg from 'pg';

type Parser = (text: string) => unknown;

const { init } = createRequire(import.meta.url)('pg-types/lib/textParsers.js') as {
  init: (register: (type: number, parser: Parser) => void) => void;
};

const parsers = new Map<number, Parser>();
init((type, parser) => parsers.set(type, parser));
parsers.set(pg.types.builtins.INT8, Number);

/** pg's own parsers, in a table apart from its global one, which the application around matchloom may have changed. */
export const PARSERS: pg.CustomTypesConfig = { getTypeParser: (type: number) => parsers.get(type) ?? String };
