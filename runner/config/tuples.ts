import { readdirSync } from 'node:fs';
import { readText } from '../host/files/files.ts';
import { packagePath } from '../host/package.ts';
import { unique } from '../model/collections.ts';
import { messageOf, UserError, withErrorPrefix } from '../model/errors.ts';
import { didYouMean } from '../model/text/suggest.ts';
import type { Tuple } from '../model/tuple.ts';
import { bundledTupleSchema } from './schema.ts';
import { validate } from './validate.ts';
import { listOf, wordsOf } from './values.ts';

export const DEFAULT_TUPLES = ['aa64', 'x64', 'rv64'];

/** Reads the tuples in `toolchains/`. The default ones come first, then the others by name. */
export function bundledTuples(): Tuple[] {
  const folder = packagePath('toolchains');
  const names = readdirSync(folder)
    .filter((file) => file.endsWith('.json'))
    .map((file) => file.slice(0, -'.json'.length));
  return unique([...DEFAULT_TUPLES, ...names.toSorted()]).map((name) =>
    readTuple(name, `${folder}/${name}.json`),
  );
}

function readTuple(name: string, file: string): Tuple {
  const entry = validate(bundledTupleSchema, parseJsonFile(file), file);
  return withErrorPrefix(file, () => ({
    ...entry,
    name,
    base: name,
    aliases: listOf(entry.aliases),
    emulator: wordsOf(entry.emulator),
    flags: wordsOf(entry.flags),
    freestandingFlags: wordsOf(entry.freestandingFlags),
    traits: listOf(entry.traits),
  }));
}

function parseJsonFile(file: string): unknown {
  const text = readText(file);
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new UserError(`${file}: not valid JSON: ${messageOf(error)}. Mend it.`);
  }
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
