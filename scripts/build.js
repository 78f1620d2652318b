// Bundles the command, the stack worker and the API into dist/.
import { build } from 'esbuild';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('..', import.meta.url));

await build({
  absWorkingDir: root,
  entryPoints: {
    'bin/kit-rt': 'runner/cli/main.ts',
    'bin/unwind-worker': 'runner/unwind/worker.ts',
    'api/index': 'runner/api.ts',
  },
  outdir: 'dist',
  bundle: true,
  platform: 'node',
  format: 'esm',
  target: 'node20.19',
  external: ['tinypool'],
  mainFields: ['module', 'main'],
  banner: {
    js: `#!/usr/bin/env node
import { createRequire as makeRequire } from 'node:module';
const require = makeRequire(import.meta.url), __filename = import.meta.filename;`,
  },
});
