import { existingFiles, existingFolder, existingSources } from '../host/files/existing.ts';
import { UserError, withErrorPrefix } from '../model/errors.ts';
import { checkEmulator, checkTemplate, usesPlaceholder } from '../model/text/template.ts';
import type { Tuple } from '../model/tuple.ts';
import { readBoard } from './boards.ts';
import type { Many } from './option-spec.ts';
import type { ToolchainEntry } from './schema.ts';
import { findTuple, tupleNamed } from './tuple-names.ts';
import { absoluteCommandOf, listOf, withTraits, wordsOf } from './values.ts';

interface Context {
  bundled: Tuple[];
  root: string;
  /** The name of the config file in error messages. */
  shownName: string;
}

/** The bundled traits that came after the first release, when a config may have had them as its own. */
const LATER_TRAITS = 'linux bare-metal glibc musl 16bit-int strict-align long-double-32'.split(' ');

/**
 * Gives the bundled tuples, and then those that `toolchains` in `kit-rt.json` defines. A config may be
 * older than a group's tuples and the later traits, so those give way to its own names.
 */
export function withOwnTuples(entries: Record<string, ToolchainEntry>, context: Context): Tuple[] {
  const claimed = Object.entries(entries)
    .flatMap(([name, entry]) =>
      findTuple(entry.extends, context.bundled)?.group ? [name] : [name, ...listOf(entry.traits)],
    )
    .map((word) => word.toLowerCase());
  const isYielded = (trait: string): boolean =>
    LATER_TRAITS.includes(trait) && claimed.includes(trait);
  const bundled = context.bundled.map((tuple) => ({
    ...tuple,
    traits: tuple.traits.filter((trait) => !isYielded(trait)),
  }));
  const own: Tuple[] = [];
  for (const [name, entry] of Object.entries(entries)) {
    const taken = [...bundled.filter(({ group }) => !group), ...own];
    withErrorPrefix(`${context.shownName}: "toolchains.${name}"`, () => checkName(name, taken));
    own.push(ownTuple(name, entry, { ...context, bundled }));
  }
  return [...bundled.filter(({ name }) => !findTuple(name, own)), ...own];
}

function checkName(name: string, known: Tuple[]): void {
  if (!/^[\p{L}\d][\p{L}\d_.-]*$/u.test(name)) {
    throw new UserError('a tuple name holds only letters, digits, "_", "." and "-". Rename it.');
  }
  if (name.toLowerCase() === 'all' || findTuple(name, known)) {
    throw new UserError(`that name is taken. Choose another, such as "my-${name}".`);
  }
}

function ownTuple(name: string, entry: ToolchainEntry, context: Context): Tuple {
  const { bundled, root, shownName } = context;
  const at = <T>(key: string, work: () => T): T =>
    withErrorPrefix(`${shownName}: "toolchains.${name}.${key}"`, work);
  const read = <K extends keyof ToolchainEntry, T>(
    key: K,
    parse: (value: NonNullable<ToolchainEntry[K]>) => T,
  ): T | undefined => {
    const value = entry[key];
    return value === undefined ? undefined : at(key, () => parse(value));
  };
  const command = (value: Many<string>): string[] =>
    wordsOf(value).map((word, index) =>
      index === 0 && !word.startsWith('{') ? absoluteCommandOf(root, word) : word,
    );
  const template = (kind: 'compile' | 'link') => (value: Many<string>) => {
    const words = checkTemplate(command(value), kind);
    if (usesPlaceholder(words, 'sysroot') && entry.sysroot === undefined) {
      throw new UserError('the command uses {sysroot}, but there is no "sysroot". Add one.');
    }
    return words;
  };

  const base = at('extends', () => tupleNamed(entry.extends, bundled));
  const traits = listOf(entry.traits);
  const dropped = traits.filter((trait) => trait.startsWith('!')).map((trait) => trait.slice(1));
  const kept = withTraits(base.traits, traits);
  const lacks = [
    ...Object.entries(base.lacks).filter(([trait]) => !kept.includes(trait)),
    ...dropped.map((trait) => [trait, `${shownName} takes it away`] as const),
  ];
  const board = read('board', (written) => {
    if (base.board) return readBoard(written, root, base.board);
    throw new UserError(`${base.name} is no board. Extend one of the group "boards".`);
  });
  const emulator = read('emulator', (value) => {
    const words = checkEmulator(command(value));
    if (!base.board || (words.length > 0 && !usesPlaceholder(command(value), 'program')))
      return words;
    throw new UserError(
      'a board runs under qemu-system, to which kit-rt adds the program itself. Give only that command and its options.',
    );
  });
  return {
    ...base,
    name,
    aliases: [],
    board: board ?? base.board,
    description: entry.description ?? `${base.description}, from ${shownName}`,
    emulator: emulator ?? base.emulator,
    flags: [...base.flags, ...(read('flags', wordsOf) ?? [])],
    traits: kept,
    lacks: Object.fromEntries(lacks),
    // A tuple that names the trait brings a C library of its own.
    optionalLibc: traits.includes('libc') ? undefined : base.optionalLibc,
    own: {
      cc: read('cc', (cc) => absoluteCommandOf(root, cc)),
      compile: read('compile', template('compile')),
      link: {
        freestanding: read('link', template('link')),
        hosted: read('hostedLink', template('link')),
      },
      ldflags: read('ldflags', wordsOf),
      sysroot: read('sysroot', (folder) => existingFolder(root, folder)),
      runtime: read('runtime', (files) => existingSources(root, listOf(files))),
      tools: read('tools', (files) => existingFiles(root, listOf(files))),
    },
  };
}
