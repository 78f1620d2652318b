// Writes dist/LICENSES.txt: the licence of every library that is bundled into dist/.
import { build } from 'esbuild';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { fail, inRoot, readJson, root } from './clone.js';

const { metafile } = await build({
  absWorkingDir: root,
  entryPoints: [
    'runner/cli/main.ts',
    'runner/worker.ts',
    'runner/api.ts',
    'runner/report/browser/profile/main.ts',
  ],
  external: Object.keys(readJson(inRoot('package.json')).dependencies),
  bundle: true,
  platform: 'node',
  format: 'esm',
  outdir: 'dist',
  write: false,
  metafile: true,
});

function noticeOf(folder) {
  const { name, version } = readJson(path.join(folder, 'package.json'));
  const file = readdirSync(folder).find((entry) => /^(licen[cs]e|copying)/i.test(entry));
  if (!file) fail(`${name} is bundled, and has no licence file to ship.`);
  return `==== ${name} ${version} ====\n\n${readFileSync(path.join(folder, file), 'utf8').trim()}\n`;
}

const folders = Object.keys(metafile.inputs).flatMap(
  (file) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file) ?? [],
);
const notices = [...new Set(folders)].map((folder) => noticeOf(path.resolve(root, folder)));
writeFileSync(inRoot('dist/LICENSES.txt'), [...new Set(notices)].sort().join('\n'));
