import { readdirSync, readFileSync } from 'node:fs';
import { packagePath } from '../host/package.ts';
import { UserError } from '../model/errors.ts';
import { didYouMean } from '../model/text/suggest.ts';
import type { Tuple } from '../model/tuple.ts';
import { unique } from '../model/collections.ts';

export const DEFAULT_TUPLES = ['aa64', 'x64', 'rv64'];

/** The default tuples first, then the others by name. */
export function bundledTuples(): Tuple[] {
  const folder = packagePath('toolchains');
  const names = readdirSync(folder)
    .filter((file) => file.endsWith('.json'))
    .map((file) => file.slice(0, -'.json'.length));
  return unique([...DEFAULT_TUPLES, ...names.toSorted()]).map((name) => ({
    ...(JSON.parse(readFileSync(`${folder}/${name}.json`, 'utf8')) as Omit<Tuple, 'name' | 'base'>),
    name,
    base: name,
  }));
}

const spellingsOf = (tuple: Tuple): string[] => [tuple.name, ...tuple.aliases];

export const findTuple = (name: string, known: Tuple[]): Tuple | undefined =>
  known.find((tuple) => spellingsOf(tuple).some((one) => one.toLowerCase() === name.toLowerCase()));

export function tupleNamed(name: string, known: Tuple[]): Tuple {
  const tuple = findTuple(name, known);
  if (tuple) return tuple;
  const names = known.map((one) => one.name).join(', ');
  throw new UserError(
    `unknown tuple "${name}". ${didYouMean(name, known.flatMap(spellingsOf))} The tuples are ${names}.`,
  );
}

export const chooseTuples = (names: string[], known: Tuple[]): Tuple[] =>
  unique(names.flatMap((name) => (name.toLowerCase() === 'all' ? known : tupleNamed(name, known))));
