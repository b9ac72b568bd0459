import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['src/**/*.test.ts', 'test/**/*.test.ts'],
    // Generous, since suites start databases and processes on shared cores. No test asserts a time.
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
});
