// The entry point of the `kit-rt` command. It loads the bundle, and stores V8's compiled code for
// it in the build cache so that the next start is faster.
import { hash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { Script } from 'node:vm';
import { CACHE_IN_USE, chooseCacheDir, entriesFolder } from '../host/cache/cache-folder.ts';
import { replaceFile } from '../host/files/files.ts';
import { unlessThrown } from '../model/errors.ts';

/**
 * `scripts/build.js` defines this. It goes into the name of the cached code, since V8 itself checks
 * only the length of the source.
 */
declare const BUNDLE_DIGEST: string;

const CHECKSUM_LENGTH = 20;

const { argv } = process;

/**
 * Guesses the cache folder from the flags and the environment, since the config is not read yet.
 * Code is written there only if the command confirms the guess with `CACHE_IN_USE`.
 */
function likelyCacheDir(): string | undefined {
  if (argv.includes('--no-cache') || argv.includes('--plain')) return undefined;
  const words = argv.flatMap((word) => word.split(/(?<=^--cache-dir)=/));
  const at = words.lastIndexOf('--cache-dir');
  return chooseCacheDir('.', at < 0 ? undefined : words[at + 1]);
}

const codeFileIn = (cacheDir: string): string =>
  `${entriesFolder(cacheDir)}/code-${BUNDLE_DIGEST}-${process.version}-${process.arch}`;

// The cached code is stored with a checksum, because V8 would crash on damaged code.
const checksumOf = (code: Buffer): Buffer => hash('sha1', code, 'buffer');

function readCode(cacheDir: string): Buffer | undefined {
  const content = unlessThrown(() => readFileSync(codeFileIn(cacheDir)));
  const code = content?.subarray(0, -CHECKSUM_LENGTH);
  return code && content?.subarray(-CHECKSUM_LENGTH).equals(checksumOf(code)) ? code : undefined;
}

function saveCode(script: Script, cacheDir: string): void {
  try {
    const code = script.createCachedData();
    replaceFile(codeFileIn(cacheDir), [code, checksumOf(code)]);
  } catch {
    // If the cache cannot be written, the next start is merely slower.
  }
}

const bundle = `${__dirname}/cli.js`;
const likely = likelyCacheDir();
const cachedData = likely === undefined ? undefined : readCode(likely);
// The bundle is all ASCII, and Node reads Latin-1 without decoding it.
const script = new Script(readFileSync(bundle, 'latin1'), { filename: bundle, cachedData });
process.once(CACHE_IN_USE, (cacheDir: unknown) => {
  if (likely === undefined || cacheDir !== likely) return;
  if (cachedData && !script.cachedDataRejected) return;
  // During a long run, V8 would discard the code that only the start uses.
  const { setFlagsFromString } = process.getBuiltinModule('node:v8');
  setFlagsFromString('--no-flush-bytecode');
  process.on('exit', (status) => {
    // Cached code is valid only under the flags with which it was saved.
    setFlagsFromString('--flush-bytecode');
    if (status === 0 || status === 1) saveCode(script, likely);
  });
});
const main = script.runInThisContext() as (...environment: unknown[]) => void;
main(require, (name: string): Promise<unknown> => import(name), bundle, __dirname);
