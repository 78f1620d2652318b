// Bundles the command, the worker, the API and the scripts and styles of the pages into dist/.
import { build } from 'esbuild';
import { hash } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('..', import.meta.url));

// esbuild copies `node:path` for each file that imports it, which would slow every start by 9 ms.
const shareNodePath = {
  name: 'share-node-path',
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^node:path$/ }, ({ namespace }) =>
      namespace === 'shared' ? undefined : { path: 'path', namespace: 'shared' },
    );
    onLoad({ filter: /^path$/, namespace: 'shared' }, () => ({
      contents: "export { default } from 'node:path'; export * from 'node:path';",
    }));
  },
};

const sources = readdirSync(path.join(root, 'runner'), { recursive: true })
  .filter((file) => file.endsWith('.ts'))
  .toSorted()
  .map((file) => readFileSync(path.join(root, 'runner', file), 'utf8'));
const SOURCE_DIGEST = JSON.stringify(hash('sha256', sources.join('\0')).slice(0, 16));

async function bundle(entry, options) {
  const { outputFiles } = await build({
    absWorkingDir: root,
    entryPoints: [entry],
    bundle: true,
    write: false,
    platform: 'node',
    format: 'cjs',
    target: 'node20.19',
    external: ['tinypool'],
    mainFields: ['module', 'main'],
    legalComments: 'none',
    ...options,
    define: { SOURCE_DIGEST, ...options?.define },
  });
  return outputFiles[0].text;
}

// The library's styles are written for a white page, so the profile has its own.
const dropLibraryStyles = {
  name: 'drop-library-styles',
  setup({ onLoad }) {
    onLoad({ filter: /d3-flamegraph\.css$/ }, () => ({ contents: '' }));
  },
};

const PROFILE_NOTICE =
  '/* Includes d3-flame-graph (Apache-2.0) and modules of D3 (ISC, BSD-3-Clause). */';

/** Bundles a page's script and styles, which `report/page/document.ts` puts into its HTML. */
async function bundlePage(name, banner = '') {
  const folder = `runner/report/browser/${name}`;
  const options = { platform: 'browser', format: 'esm', target: 'es2023', minify: true };
  const script = { ...options, banner: { js: banner }, plugins: [dropLibraryStyles] };
  write(`browser/${name}.js`, await bundle(`${folder}/main.ts`, script));
  write(`browser/${name}.css`, await bundle(`${folder}/styles/main.css`, options));
}

/** Writes atomically, so that a running kit-rt never reads a half-written file. */
function write(name, content, mode) {
  const file = path.join(root, 'dist', name);
  mkdirSync(path.dirname(file), { recursive: true });
  writeFileSync(`${file}.${process.pid}`, content, { mode });
  renameSync(`${file}.${process.pid}`, file);
}

const [cli, worker, api] = await Promise.all([
  bundle('runner/cli/main.ts', {
    banner: { js: '(function (require, importModule, __filename, __dirname) { "use strict";' },
    footer: { js: '})' },
    define: { 'import.meta.dirname': '__dirname' },
    minifyWhitespace: true,
    plugins: [shareNodePath],
  }),
  bundle('runner/worker.ts'),
  bundle('runner/api.ts', {
    format: 'esm',
    banner: {
      js: "import { createRequire as makeRequire } from 'node:module'; const require = makeRequire(import.meta.url), __filename = import.meta.filename;",
    },
  }),
  bundlePage('results'),
  bundlePage('coverage'),
  bundlePage('profile', PROFILE_NOTICE),
]);

// Code loaded from V8's code cache cannot call import(), so bin.ts passes in `importModule`.
const source = cli.replaceAll('import("tinypool")', 'importModule("tinypool")');

if (/\P{ASCII}/u.test(source)) throw new Error('bin.ts needs a bundle that is all ASCII.');

const start = await bundle('runner/cli/bin.ts', {
  banner: { js: '#!/usr/bin/env node' },
  define: { BUNDLE_DIGEST: JSON.stringify(hash('sha256', source).slice(0, 16)) },
});

write('bin/package.json', '{ "type": "commonjs" }\n');
write('bin/cli.js', source);
write('bin/kit-rt.js', start, 0o755);
write('bin/worker.js', worker);
write('api/index.js', api);
