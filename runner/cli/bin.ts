// The `kit-rt` command. It keeps what V8 compiled of the bundle in the build cache, for the next start.
import { hash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { Script } from 'node:vm';
import { CACHE_IN_USE, chooseCacheDir, entriesFolder } from '../host/cache/cache-folder.ts';
import { replaceFile } from '../host/files/files.ts';

/** Set by the build, since V8 tells code from another bundle only by the length of its source. */
declare const BUNDLE_DIGEST: string;

/** In a longer run, V8 has dropped some of the code that starts it. */
const SHORT_RUN_SECONDS = 2;
const SEAL_LENGTH = 20;

const { argv } = process;

/**
 * The cache folder as far as the flags and the environment tell, since the config is not read yet.
 * Code is only written there once the command has confirmed it.
 */
function likelyCacheDir(): string | undefined {
  if (argv.includes('--no-cache') || argv.includes('--plain')) return undefined;
  const words = argv.flatMap((word) => word.split(/(?<=^--cache-dir)=/));
  const at = words.lastIndexOf('--cache-dir');
  return chooseCacheDir('.', at < 0 ? undefined : words[at + 1]);
}

const codeFileIn = (cacheDir: string): string =>
  `${entriesFolder(cacheDir)}/code-${BUNDLE_DIGEST}-${process.version}-${process.arch}`;

// V8 would crash on damaged code.
const sealOf = (code: Buffer): Buffer => hash('sha1', code, 'buffer');

function readCode(cacheDir: string): Buffer | undefined {
  try {
    const content = readFileSync(codeFileIn(cacheDir));
    const code = content.subarray(0, -SEAL_LENGTH);
    return sealOf(code).equals(content.subarray(-SEAL_LENGTH)) ? code : undefined;
  } catch {
    return undefined;
  }
}

function saveCode(script: Script, cacheDir: string): void {
  if (process.uptime() > SHORT_RUN_SECONDS) return;
  if (process.exitCode !== 0 && process.exitCode !== 1) return;
  try {
    const code = script.createCachedData();
    replaceFile(codeFileIn(cacheDir), Buffer.concat([code, sealOf(code)]));
  } catch {
    // There is no cache to write to, and the next start is only slower.
  }
}

const bundle = `${__dirname}/cli.js`;
const likely = likelyCacheDir();
const cachedData = likely === undefined ? undefined : readCode(likely);
const script = new Script(readFileSync(bundle, 'utf8'), { filename: bundle, cachedData });
process.once(CACHE_IN_USE, (cacheDir: unknown) => {
  if (likely !== undefined && cacheDir === likely && (!cachedData || script.cachedDataRejected))
    process.on('exit', () => saveCode(script, likely));
});
const main = script.runInThisContext() as (...environment: unknown[]) => void;
main(require, (name: string): Promise<unknown> => import(name), bundle, __dirname);
