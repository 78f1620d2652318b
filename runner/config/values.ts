import path from 'node:path';
import { existingFolder } from '../host/files/existing.ts';
import { argumentFor, rebaseFlags } from '../host/files/paths.ts';
import { unique } from '../model/collections.ts';
import { UserError } from '../model/errors.ts';
import { parseCount } from '../model/text/units.ts';
import { parsePattern, splitWords } from '../model/text/words.ts';
import type { Many, OptionPlace, Pairs } from './option-spec.ts';

export const listOf = (value: Many<string | number> | undefined): string[] =>
  [value ?? []].flat().map(String);

/** Takes `NAME=VALUE` pairs as they are, and makes them from an object. */
export const pairsOf = (value: Pairs | undefined): string[] =>
  typeof value === 'object' && !Array.isArray(value)
    ? Object.entries(value).map((pair) => pair.join('='))
    : listOf(value);

export function commaListOf(value: Many<string | number>): string[] {
  const items = listOf(value).flatMap((item) => item.split(/[,\s]+/).filter(Boolean));
  if (items.length === 0) throw new UserError('it is empty. Give at least one value.');
  return items;
}

/** A string is split as a shell would; the items of a list are single words already. */
export const wordsOf = (value: Many<string>): string[] =>
  typeof value === 'string' ? splitWords(value) : value;

export const OPT_LEVELS = ['0', '1', '2', '3', 's', 'z', 'g'];

export function parseOpt(text: string): string {
  const level = text.toLowerCase().replace(/^-?o/, '');
  if (OPT_LEVELS.includes(level)) return level;
  throw new UserError(`"${text}" is not an optimization level. Use ${OPT_LEVELS.join(', ')}.`);
}

const MOST_SHARDS = 10_000;

export function parseShard(text: string): { index: number; count: number } {
  const [, index, count] = /^\s*(\d+)\s*\/\s*(\d+)\s*$/.exec(text) ?? [];
  if (!index || !count) throw new UserError(`"${text}" is not a shard. Write it like 1/4.`);
  const total = parseCount(count, 1, MOST_SHARDS);
  return { index: parseCount(index, 1, total), count: total };
}

/** Makes a command's path absolute. A bare name is left to be looked up on the search path. */
export const absoluteCommandOf = (base: string, command: string): string =>
  command.includes('/') ? path.resolve(base, command) : command;

export const countFrom =
  (least: number, most: number) =>
  (text: string): number =>
    parseCount(text, least, most);

export const readLocation = (name: string, { base }: OptionPlace): string =>
  path.resolve(base, name);

export const readPatterns = (texts: string[]): RegExp[] => texts.map((text) => parsePattern(text));

/** Compilers run in the root, so the paths in their flags are made to count from there. */
export const readFlags = (flags: string[], { base, root }: OptionPlace): string[] =>
  rebaseFlags(flags, base, root);

export function readIncludes(folders: string[], place: OptionPlace): string[] {
  const flags = folders.map((folder) => {
    const found = existingFolder(place.base, folder);
    // A relative path stays relative, so that the flags are the same in any checkout.
    return `-I${path.isAbsolute(folder) ? found : argumentFor(place.base, found)}`;
  });
  return readFlags(flags, place);
}

export function checkDefines(pairs: string[]): string[] {
  const wrong = pairs.find((pair) => !/^[^-=\s][^=]*=/.test(pair));
  if (wrong === undefined) return pairs;
  throw new UserError(`"${wrong}" is not an option with a value. Write it like BUILD_TESTS=ON.`);
}

/** Make would take a word with a dash before it for an option, and one with `=` for a variable. */
export function readTargets(names: string[]): string[] {
  const wrong = names.find((name) => !/^[^-=\s][^=\s]*$/.test(name));
  if (wrong === undefined) return unique(names);
  throw new UserError(
    `"${wrong}" is not the name of a target. Give one, such as check; --define sets a variable.`,
  );
}

/** Parses the value of `link`, and returns whether it is `dynamic`. */
export function asksForDynamic(text: string): boolean {
  const word = text.trim().toLowerCase();
  if (word === 'static' || word === 'dynamic') return word === 'dynamic';
  throw new UserError(`"${text}" is not a way to link. Use static or dynamic.`);
}

/** Adds traits to a tuple's, and takes away each that is written as `!name`. */
export const withTraits = (traits: string[], changes: string[]): string[] =>
  unique([...traits, ...changes]).filter((one) => !changes.includes(`!${one.replace('!', '')}`));
