import path from 'node:path';
import { isExclusion } from '../host/files/globs.ts';
import { argumentFor, rebaseFlags, relativeCommandOf } from '../host/files/paths.ts';
import { hyphenate } from '../model/text/words.ts';
import type { Options } from './options.ts';
import type { Settings } from './settings.ts';
import { absoluteCommandOf, listOf, pairsOf, wordsOf } from './values.ts';

/** The parts of a rerun command that are the same for every result. */
export function rerunPartsOf(options: Options): Settings['rerun'] {
  const each = (flag: string, values: string[]): string[] => values.flatMap((one) => [flag, one]);
  const words = (key: 'cflags' | 'peerCflags' | 'ldflags' | 'args'): string[] => {
    const given = wordsOf(options[key] ?? []);
    // Even an empty `--peer-cflags` has an effect: it keeps `--cflags` from the second compiler.
    const matters = key === 'peerCflags' ? options[key] !== undefined : given.length > 0;
    return matters ? [`--${hyphenate(key)}=${given.map(quoteWithin).join(' ')}`] : [];
  };
  return {
    command: cameThroughNpm() ? ['npx', 'kit-rt'] : ['kit-rt'],
    flags: [
      ...each('--config', listOf(options.config)),
      ...each('--cmake', listOf(options.cmake)),
      ...each('--meson', listOf(options.meson)),
      ...each('--define', pairsOf(options.define)),
      ...each('--protocol', listOf(options.protocol)),
      ...(options.hosted === undefined ? [] : [options.hosted ? '--hosted' : '--no-hosted']),
      ...words('cflags'),
      ...words('ldflags'),
      ...each('--peer-cc', listOf(options.peerCc)),
      ...words('peerCflags'),
      ...each('-I', listOf(options.include)),
      ...each('--sources', listOf(options.sources)),
      ...words('args'),
      ...each('--link', listOf(options.link)),
      ...each('--sanitize', listOf(options.sanitize)),
      ...each('--known', listOf(options.known)),
      ...each('--timeout', listOf(options.timeout)),
      ...each('--timeout-factor', listOf(options.timeoutFactor)),
      ...each('--build-timeout', listOf(options.buildTimeout)),
      ...each('--repeat', listOf(options.repeat)),
      ...(options.agree === undefined ? [] : [options.agree ? '--agree' : '--no-agree']),
      ...(options.plain ? ['--plain'] : []),
    ],
  };
}

/** Rewrites the paths in options that were given in the folder `from`, for use in `to`. */
export function moveOptions(options: Options, from: string, to: string): Options {
  const move = (name: string): string =>
    isExclusion(from, name) ? `!${move(name.slice(1))}` : argumentFor(to, path.resolve(from, name));
  const files = (names: Options['sources']): string[] | undefined =>
    names === undefined ? undefined : listOf(names).map(move);
  const flags = (words: Options['cflags']): string[] | undefined =>
    words === undefined ? undefined : rebaseFlags(wordsOf(words), from, to);
  const { cflags, ldflags, include, sources } = options;
  return {
    ...options,
    cflags: flags(cflags),
    ldflags: flags(ldflags),
    peerCc: options.peerCc && relativeCommandOf(to, absoluteCommandOf(from, options.peerCc)),
    peerCflags: flags(options.peerCflags),
    cmake: files(options.cmake)?.[0],
    meson: files(options.meson)?.[0],
    known: files(options.known)?.[0],
    include: files(include),
    sources: files(sources),
  };
}

export const flagsFromRootOf = (options: Options, cwd: string, root: string): string[] =>
  rerunPartsOf(moveOptions(options, cwd, root)).flags;

/**
 * Quotes one word of a flag's value. It uses double quotes, which read better inside the single
 * quotes that the whole flag will get.
 */
const quoteWithin = (word: string): string =>
  /^[^\s'"\\]+$/.test(word) ? word : `"${word.replace(/["\\]/g, '\\$&')}"`;

/** Whether npm or npx started kit-rt, in which case it is probably not on the user's `PATH`. */
const cameThroughNpm = (): boolean =>
  /^"?kit-rt\b|scripts\/start\.js/.test(process.env['npm_lifecycle_script'] ?? '');
