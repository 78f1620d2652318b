import { unique } from '../model/collections.ts';
import { UserError } from '../model/errors.ts';
import { didYouMean } from '../model/text/suggest.ts';
import type { Tuple } from '../model/tuple.ts';

export const DEFAULT_TUPLES = ['aa64', 'x64', 'rv64'];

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
