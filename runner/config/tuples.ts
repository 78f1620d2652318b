import { readdirSync } from 'node:fs';
import path from 'node:path';
import { readText } from '../host/files/files.ts';
import { packagePath } from '../host/package.ts';
import { memo, unique } from '../model/collections.ts';
import { messageOf, UserError, withErrorPrefix } from '../model/errors.ts';
import { compareText } from '../model/text/words.ts';
import type { Tuple } from '../model/tuple.ts';
import { readBoard } from './boards.ts';
import { bundledTupleSchema, muslTupleSchema } from './schema.ts';
import { DEFAULT_TUPLES } from './tuple-names.ts';
import { validate } from './validate.ts';
import { listOf, withTraits, wordsOf } from './values.ts';

/** Reads the tuples in `toolchains/`. The default ones come first, and those of a group last. */
export function bundledTuples(): Tuple[] {
  const folder = packagePath('toolchains');
  const names = readdirSync(folder)
    .filter((file) => file.endsWith('.json'))
    .map((file) => file.slice(0, -'.json'.length));
  const tuples = new Map<string, Tuple>();
  const tupleOf = (name: string): Tuple =>
    memo(tuples, name, () => {
      const file = `${folder}/${name}.json`;
      return name.endsWith('-musl') ? readMuslTuple(name, file, tupleOf) : readTuple(name, file);
    });
  return unique([...DEFAULT_TUPLES, ...names.toSorted()])
    .map(tupleOf)
    .toSorted((a, b) => compareText(a.group ?? '', b.group ?? ''));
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
    board: entry.board && readBoard(entry.board, path.dirname(file)),
  }));
}

/** musl's `isnan` has `long long` in it, and clang would blame a strict C89 project for that. */
const MUSL_FLAGS = ['-Wno-long-long'];

function readMuslTuple(name: string, file: string, tupleOf: (name: string) => Tuple): Tuple {
  const entry = validate(muslTupleSchema, parseJsonFile(file), file);
  const withGlibc = tupleOf(entry.muslFormOf);
  return {
    ...withGlibc,
    ...entry,
    name,
    base: name,
    group: 'musl',
    description: `${withGlibc.description}, with musl`,
    aliases: listOf(entry.aliases),
    flags: [...withGlibc.flags, ...MUSL_FLAGS, ...wordsOf(entry.flags ?? [])],
    traits: withTraits(withGlibc.traits, ['!glibc', 'musl', ...listOf(entry.traits)]),
  };
}

function parseJsonFile(file: string): unknown {
  const text = readText(file);
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new UserError(`${file}: not valid JSON: ${messageOf(error)}. Mend it.`);
  }
}
