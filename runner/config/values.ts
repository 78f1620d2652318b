import path from 'node:path';
import { UserError } from '../model/errors.ts';
import { parseCount } from '../model/text/units.ts';
import { splitWords } from '../model/text/words.ts';
import type { Many, Options } from './options.ts';
import { OPT_LEVELS } from './settings.ts';

export const listOf = (value: Many<string | number> | undefined): string[] =>
  [value ?? []].flat().map(String);

/** Takes `NAME=VALUE` pairs as they are, and makes them from an object. */
export const pairsOf = (value: Options['define']): string[] =>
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
