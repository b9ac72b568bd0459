import { defineConfig } from 'vite';

export default defineConfig({
  // Relative addresses work behind a proxy that adds a path.
  base: './',
  // The content security policy allows nothing inline.
  build: { outDir: '../dist/console', emptyOutDir: true, assetsInlineLimit: 0, modulePreload: false },
});
