import path from 'node:path';
import manifest from '../../package.json' with { type: 'json' };

export const VERSION: string = manifest.version;

/** Set by the build. The sources, run as they are, have none. */
declare const SOURCE_DIGEST: string | undefined;

/** Also tells apart two builds that have the same version, such as two commits. */
export const BUILD_ID = `${VERSION} ${typeof SOURCE_DIGEST === 'string' ? SOURCE_DIGEST : ''}`;

// The bundles lie as deep under the package as this file does, so one path serves both.
const packageRoot = path.resolve(import.meta.dirname, '../..');

/** A file that ships with kit-rt. */
export const packagePath = (...parts: string[]): string => path.resolve(packageRoot, ...parts);
