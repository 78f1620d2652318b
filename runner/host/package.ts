import path from 'node:path';
import manifest from '../../package.json' with { type: 'json' };

export const VERSION: string = manifest.version;

/** `scripts/build.js` defines this. It is undefined when the sources are run directly. */
declare const SOURCE_DIGEST: string | undefined;

/** Identifies this build of kit-rt, even among builds with the same version number. */
export const BUILD_ID = `${VERSION} ${typeof SOURCE_DIGEST === 'string' ? SOURCE_DIGEST : ''}`;

// This file and the bundles in dist/ are both two folders below the package root.
const packageRoot = path.resolve(import.meta.dirname, '../..');

/** Returns the absolute path of a file that ships with kit-rt. */
export const packagePath = (...parts: string[]): string => path.resolve(packageRoot, ...parts);
