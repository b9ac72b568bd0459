import { matchloom } from './measure.mjs';

export const CHANGED_NODES = 10;

/** A stored group of `profiles`, driven through the command line. Without `url` its database is embedded. */
export function storedGroup(bench, url) {
  const data = bench.path('data');
  const flags = ['--data', data, ...(url ? ['--database-url', url] : [])];
  return {
    settings: { data, databaseUrl: url },
    flags,

    async import(rows, ...modelFlags) {
      return matchloom(
        'import',
        'profiles',
        await bench.table('profiles', rows),
        '--model',
        bench.model('profiles'),
        ...modelFlags,
        ...flags,
      );
    },

    async changeNodes() {
      await matchloom('import', 'profiles', await bench.table('profiles', CHANGED_NODES, 2), ...flags);
    },

    /** Throws unless the cycle is of the kind that was meant to be measured. */
    async cycle(kind) {
      const measured = await matchloom('cycle', 'profiles', '--json', ...flags);
      const record = JSON.parse(measured.output);
      if (record.kind !== kind) throw new Error(`Expected a cycle of kind ${kind}, but got: ${measured.output}`);
      return { ...measured, record };
    },
  };
}
