// The `kit-rt` command. It keeps what V8 compiled of the bundle in the build cache, for the next start.
import { hash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { Script } from 'node:vm';
import { chooseCacheDir, entriesFolder } from '../host/cache-folder.ts';
import { replaceFile } from '../host/files.ts';

/** Set by the build, since V8 tells code from another bundle only by the length of its source. */
declare const BUNDLE_DIGEST: string;

/** In a longer run, V8 has dropped some of the code that starts it. */
const SHORT_RUN_SECONDS = 2;
const SEAL_LENGTH = 20;

const { argv } = process;
const flag = argv.includes('--cache-dir') ? argv[argv.indexOf('--cache-dir') + 1] : undefined;

const codeFile = (): string =>
  `${entriesFolder(chooseCacheDir('.', flag))}/code-${BUNDLE_DIGEST}-${process.version}-${process.arch}`;

// V8 would crash on damaged code.
const sealOf = (code: Buffer): Buffer => hash('sha1', code, 'buffer');

function readCode(): Buffer | undefined {
  try {
    const content = readFileSync(codeFile());
    const code = content.subarray(0, -SEAL_LENGTH);
    return sealOf(code).equals(content.subarray(-SEAL_LENGTH)) ? code : undefined;
  } catch {
    return undefined;
  }
}

function saveCode(script: Script): void {
  const isCacheOff = argv.includes('--no-cache') || argv.includes('--plain');
  if (argv[2] !== 'test' || isCacheOff || process.uptime() > SHORT_RUN_SECONDS) return;
  if (process.exitCode !== 0 && process.exitCode !== 1) return;
  try {
    const code = script.createCachedData();
    replaceFile(codeFile(), Buffer.concat([code, sealOf(code)]));
  } catch {
    // There is no cache to write to, and the next start is only slower.
  }
}

const bundle = `${__dirname}/cli.js`;
const cachedData = readCode();
const script = new Script(readFileSync(bundle, 'utf8'), { filename: bundle, cachedData });
if (!cachedData || script.cachedDataRejected) process.on('exit', () => saveCode(script));
const main = script.runInThisContext() as (...environment: unknown[]) => void;
main(require, (name: string): Promise<unknown> => import(name), bundle, __dirname);
