import { dirname, relative, resolve } from 'node:path';
import { defineConfig, type Plugin } from 'vitest/config';
import { BaseSequencer, type TestSpecification } from 'vitest/node';
import { SHORT_RUN_FLAGS } from './test/support/node-flags.js';

const isEndToEnd = ({ moduleId, project }: TestSpecification) => moduleId.startsWith(`${project.config.root}/test/`);

/** A fresh clone knows no durations. The short unit tests go last, so that no core idles at the end. */
class EndToEndFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]) {
    return (await super.sort(files)).toSorted((a, b) => Number(isEndToEnd(b)) - Number(isEndToEnd(a)));
  }
}

const [SOURCE, BUILT] = ['src', 'dist'].map((folder) => resolve(import.meta.dirname, folder));

/** Tests run the built files, as threads and commands do. Node loads and runs those far quicker than Vite's runner. */
const builtInPlaceOfSource: Plugin = {
  name: 'built-in-place-of-source',
  enforce: 'pre',
  resolveId(name, importer) {
    if (!importer || !name.startsWith('.') || !name.endsWith('.js')) return;
    const path = relative(SOURCE, resolve(dirname(importer), name));
    return path.startsWith('..') ? undefined : resolve(BUILT, path);
  },
};

export default defineConfig({
  plugins: [builtInPlaceOfSource],
  test: {
    server: { deps: { external: [/\/dist\//] } },
    include: ['src/**/*.test.ts', 'test/**/*.test.ts'],
    // The default leaves a core free, which halves the speed of a machine with two.
    maxWorkers: '100%',
    execArgv: SHORT_RUN_FLAGS,
    sequence: { sequencer: EndToEndFirst },
    // Generous, since suites start databases and processes on shared cores. No test asserts a time.
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
});
