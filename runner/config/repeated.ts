// The options that a rerun command and `--failed` repeat.
import path from 'node:path';
import { isExclusion } from '../host/files/globs.ts';
import { argumentFor, rebaseFlags, relativeCommandOf } from '../host/files/paths.ts';
import type { Many, Pairs } from './option-spec.ts';
import { flagOf, OPTION_KEYS, specOf, type Options } from './options.ts';
import { absoluteCommandOf, pairsOf, wordsOf } from './values.ts';

export const REPEATED_KEYS = OPTION_KEYS.filter((key) => specOf(key).isRepeated);

/** Writes those options as flags. Reports store them in this form. */
export const repeatedFlagsOf = (options: Options): string[] =>
  REPEATED_KEYS.flatMap((key) => {
    const [value, flag = '', { type, negation, adds }] = [options[key], flagOf(key), specOf(key)];
    if (value === undefined) return [];
    if (type === 'switch') return value ? flag : negation ? `--no-${flag.slice(2)}` : [];
    if (type !== 'words') return pairsOf(value as Pairs).flatMap((one) => [flag, one]);
    const words = wordsOf(value as Many<string>);
    // An empty list has an effect if it replaces another.
    return words.length > 0 || !adds ? `${flag}=${words.map(quoteWithin).join(' ')}` : [];
  });

/** Gives those options for use in the folder `to`. They were given in `from`. */
export function moveOptions(options: Options, from: string, to: string): Options {
  const moveFile = (name: string): string =>
    isExclusion(from, name)
      ? `!${moveFile(name.slice(1))}`
      : argumentFor(to, path.resolve(from, name));
  const movers = {
    files: (names: Many<string>) => (Array.isArray(names) ? names.map(moveFile) : moveFile(names)),
    flags: (flags: Many<string>) => rebaseFlags(wordsOf(flags), from, to),
    command: (name: string) => relativeCommandOf(to, absoluteCommandOf(from, name)),
  };
  const moved = REPEATED_KEYS.map((key) => {
    const [value, { paths }] = [options[key], specOf(key)];
    return [key, paths && value !== undefined ? movers[paths](value as string) : value];
  });
  return Object.fromEntries(moved) as Options;
}

/**
 * Quotes one word of a flag's value. It uses double quotes, which read better inside the single
 * quotes that the whole flag will get.
 */
const quoteWithin = (word: string): string =>
  /^[^\s'"\\]+$/.test(word) ? word : `"${word.replace(/["\\]/g, '\\$&')}"`;
