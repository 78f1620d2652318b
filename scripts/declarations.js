// Writes dist/types/: the API's declarations, and only those that they import.
import { cpSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { inRoot, mustRun } from './clone.js';

const emitted = mkdtempSync(path.join(tmpdir(), 'kit-rt-types-'));
process.on('exit', () => rmSync(emitted, { recursive: true, force: true }));
mustRun(inRoot('node_modules/.bin/tsc'), ['-p', 'tsconfig.types.json', '--outDir', emitted]);

rmSync(inRoot('dist/types'), { recursive: true, force: true });
const reached = new Set(['api.d.ts']);
for (const name of reached) {
  const file = path.join(emitted, 'runner', name);
  cpSync(file, inRoot('dist/types', name));
  for (const [, stem] of readFileSync(file, 'utf8').matchAll(/['"](\.\.?\/[^'"]+)\.ts['"]/g)) {
    reached.add(path.join(path.dirname(name), `${stem}.d.ts`));
  }
}
