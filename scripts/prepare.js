// npm's `prepare` script. It builds dist/ for a tarball, an install from git, or the action.
import { existsSync } from 'node:fs';

// An installed kit-rt has no sources, and can be packed again as it is.
if (existsSync(new URL('../runner/api.ts', import.meta.url))) {
  const { build, installNpmPackages } = await import('./clone.js');
  installNpmPackages();
  build();
  await import('./declarations.js');
  await import('./licenses.js');
}
