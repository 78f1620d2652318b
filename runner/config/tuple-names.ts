import { unique } from '../model/collections.ts';
import { UserError } from '../model/errors.ts';
import { didYouMean } from '../model/text/suggest.ts';
import type { Tuple } from '../model/tuple.ts';

export const DEFAULT_TUPLES = ['aa64', 'x64', 'rv64'];

const spellingsOf = (tuple: Tuple): string[] => [tuple.name, ...tuple.aliases];

export const findTuple = (name: string, known: Tuple[]): Tuple | undefined =>
  known.find((tuple) => spellingsOf(tuple).some((one) => one.toLowerCase() === name.toLowerCase()));

export const groupsOf = (known: Tuple[]): string[] =>
  unique(known.flatMap(({ group }) => group ?? []));

export function tupleNamed(name: string, known: Tuple[], groups: string[] = []): Tuple {
  const tuple = findTuple(name, known);
  if (tuple) return tuple;
  const guess = didYouMean(name, [...known.flatMap(spellingsOf), ...groups], '');
  const names = known.map((one) => one.name).join(', ');
  const inGroups = groups.length > 0 ? ` The groups are ${groups.join(', ')}.` : '';
  throw new UserError(
    `unknown tuple "${name}". ${guess && `${guess} `}The tuples are ${names}.${inGroups}`,
  );
}

function tuplesNamed(name: string, known: Tuple[]): Tuple[] {
  const members = known.filter(
    ({ group = 'all', own }) => (own ? 'all' : group) === name.toLowerCase(),
  );
  return members.length > 0 ? members : [tupleNamed(name, known, ['all', ...groupsOf(known)])];
}

/** A tuple of the user's that is named like a group keeps that name. */
export const chooseTuples = (names: string[], known: Tuple[]): Tuple[] =>
  unique(names.flatMap((name) => findTuple(name, known) ?? tuplesNamed(name, known)));
