import { test } from 'vitest';

/** Stands in for a suite whose program is not installed. It says so, or fails under MATCHLOOM_TEST_NO_SKIP=1. */
export function testLacking(name: string, program: string): void {
  const reason = `"${name}" needs ${program}, which is not installed`;
  test(name, (context) => {
    if (process.env.MATCHLOOM_TEST_NO_SKIP === '1') throw new Error(reason);
    console.warn(`Skipped: ${reason}.`);
    context.skip(reason);
  });
}
