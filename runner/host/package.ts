import path from 'node:path';
import manifest from '../../package.json' with { type: 'json' };

export const VERSION: string = manifest.version;

// The bundles lie as deep under the package as this file does, so one path serves both.
const packageRoot = path.resolve(import.meta.dirname, '../..');

/** A file that ships with kit-rt. */
export const packagePath = (...parts: string[]): string => path.resolve(packageRoot, ...parts);
