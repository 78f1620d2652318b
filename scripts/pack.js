// npm's `prepack` and `postpack` scripts. An install from git needs the `prepare` script, but npm 11
// warns of a tarball that has one. So that script has another name while npm packs.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';

const NAMES = { before: ['"prepare":', '"prepared":'], after: ['"prepared":', '"prepare":'] };

// An installed kit-rt has no sources, and can be packed again as it is.
if (existsSync(new URL('../runner/api.ts', import.meta.url))) {
  const moment = process.argv[2];
  if (moment === 'before') await import('./prepare.js');
  const manifest = new URL('../package.json', import.meta.url);
  writeFileSync(manifest, readFileSync(manifest, 'utf8').replace(...NAMES[moment]));
}
