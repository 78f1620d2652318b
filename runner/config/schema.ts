import * as v from 'valibot';
import type { OptionType, OptionTypes } from './option-spec.ts';
import { OPTION_KEYS, shownDefaultOf, specOf, type OptionKey, type Options } from './options.ts';

type Described<T extends v.GenericSchema> = v.OptionalSchema<
  v.SchemaWithPipe<readonly [T, v.DescriptionAction<v.InferOutput<T>, string>]>,
  undefined
>;

const described = <T extends v.GenericSchema>(schema: T, text: string): Described<T> =>
  v.optional(v.pipe(schema, v.description(text)));

const list = v.union([v.string(), v.array(v.string())], 'a string or a list of strings');
const amount = v.union([v.string(), v.number()], 'a string or a number');
const flag = v.boolean('true or false');
const text = v.string('a string');
const count = v.number('a number');

/** The keys that a tuple has both in `toolchains/NAME.json` and in a user's `kit-rt.json`. */
const tupleKeys = { description: text, flags: list, emulator: list, traits: list };

const fastLinkers = v.array(v.picklist(['bfd', 'mold'], '"bfd" or "mold"'), 'a list');

export const regionSchema = v.strictObject(
  {
    start: described(amount, 'Its first address, such as "0x20000000".'),
    size: described(amount, 'Its size, such as "64KB".'),
  },
  'an object',
);

export const boardSchema = v.strictObject(
  {
    machine: described(text, "What qemu's -M takes."),
    machineOptions: described(list, 'Further options of qemu for that machine.'),
    flash: described(regionSchema, 'Where the code and the constants go.'),
    ram: described(regionSchema, 'Where the stack, the variables and the heap go.'),
    stack: described(amount, 'The size of the stack. Default: a quarter of the RAM.'),
    multilib: described(text, 'The folder of the libraries for the CPU, such as thumb/v7-m/nofp.'),
    linkerScript: described(text, "A linker script to use in place of kit-rt's."),
    startup: described(list, 'Files with the vector table and the code that runs from reset.'),
  },
  'an object',
);

/** The schema of a file in `toolchains/` that gives another one's machine musl in place of glibc. */
export const muslTupleSchema = v.strictObject(
  {
    muslFormOf: text,
    aliases: list,
    triple: text,
    flags: v.optional(list),
    traits: v.optional(list),
  },
  'an object',
);

/**
 * The schema of any other file in `toolchains/`. A bundled tuple extends no other, so it must also give the
 * keys that a user's tuple inherits.
 */
export const bundledTupleSchema = v.strictObject(
  {
    ...tupleKeys,
    aliases: list,
    group: v.optional(text),
    board: v.optional(boardSchema),
    triple: text,
    gnuTriple: text,
    debianArch: v.optional(text),
    elfMachine: v.optional(count),
    arch: text,
    machine: text,
    freestandingFlags: list,
    lacks: v.record(text, text, 'an object'),
    addressSanitizer: v.optional(
      v.strictObject(
        { qemuOptions: v.optional(v.array(text, 'a list')), leastQemu: v.optional(count) },
        'an object',
      ),
    ),
    fastLinkers: v.strictObject({ freestanding: fastLinkers, hosted: fastLinkers }, 'an object'),
    optionalLibc: v.optional(
      v.strictObject(
        {
          flags: v.optional(v.array(text, 'a list')),
          linker: v.optional(v.literal('bfd', '"bfd"')),
        },
        'an object',
      ),
    ),
  },
  'an object',
);

export const toolchainSchema = v.strictObject(
  {
    extends: v.pipe(text, v.description('The bundled tuple to start from.')),
    description: described(tupleKeys.description, 'Shown by `kit-rt tuples`.'),
    cc: described(text, 'A clang or GCC to use in place of the default one.'),
    flags: described(
      tupleKeys.flags,
      "Flags for the cases and the runtime, after the base tuple's.",
    ),
    ldflags: described(list, 'Flags for every link.'),
    compile: described(list, 'Command that compiles {input} to the object {output}.'),
    link: described(list, 'Command that links {inputs} into the freestanding program {output}.'),
    hostedLink: described(list, 'Command that links {inputs} into the hosted program {output}.'),
    emulator: described(
      tupleKeys.emulator,
      'Command that runs {program}, or that it is appended to; [] runs it directly. {cpu} is --cpu.',
    ),
    sysroot: described(text, 'Folder with the headers and libraries of the target.'),
    runtime: described(list, 'Files that replace the whole freestanding runtime.'),
    board: described(boardSchema, 'How your board differs from the one that it extends.'),
    traits: described(tupleKeys.traits, 'Traits to add; !NAME takes one away.'),
    tools: described(
      list,
      'Files that the commands read or run without reporting them. --watch then watches them.',
    ),
  },
  'an object',
);

const reason = v.union([v.string(), v.literal(true)], 'a reason, or true');
const pairs = v.union(
  [list, v.record(text, v.union([v.string(), v.number(), v.boolean()]))],
  'NAME=VALUE, a list of those, or an object',
);

/** Describes a directive that is an option too. */
const sameAsOption = <T extends v.GenericSchema>(schema: T, key: OptionKey): Described<T> =>
  described(schema, sentenceFor(key));

function sentenceFor(key: OptionKey): string {
  const spec = specOf(key);
  const usual = shownDefaultOf(spec);
  return `${spec.help.replace(/^./, (first) => first.toUpperCase())}.${usual ? ` Default: ${usual}.` : ''}`;
}

const directiveKeys = {
  skip: described(reason, 'Do not run the test, for this reason.'),
  xfail: described(reason, 'The test is known to fail, for this reason.'),
  timeout: described(amount, 'Time for one run.'),
  cflags: described(list, 'Compiler flags for a case.'),
  ldflags: described(list, 'Linker flags for a case.'),
  hosted: described(flag, 'Whether a case has main and a C library.'),
  exit: described(count, 'The exit code with which the test passes.'),
  signal: described(text, 'The signal of which the test must die.'),
  buildError: described(text, 'An expression that an error of the build of a case must match.'),
  args: described(list, "Words added to the program's arguments."),
  stdin: described(text, 'The file to use as standard input.'),
  cpu: described(text, 'The CPU to emulate.'),
  tags: described(list, 'Tags, for --tag.'),
  protocol: sameAsOption(text, 'protocol'),
  link: sameAsOption(text, 'link'),
  data: sameAsOption(list, 'data'),
  dataRoot: sameAsOption(text, 'dataRoot'),
  expected: sameAsOption(text, 'expected'),
  skipExit: sameAsOption(count, 'skipExit'),
  env: sameAsOption(pairs, 'env'),
};

export const overrideSchema = v.strictObject(
  {
    match: v.pipe(text, v.nonEmpty('a glob'), v.description('A glob over the ids of tests.')),
    when: described(text, 'A selector, such as "arm+O2". By default every variant.'),
    sources: described(list, 'Further files to link into a case.'),
    ...directiveKeys,
  },
  'an object',
);

export const programSchema = v.strictObject(
  {
    name: v.pipe(text, v.nonEmpty('a name'), v.description("The program's id.")),
    sources: v.pipe(list, v.description('Its files, folders and globs.')),
    ...directiveKeys,
  },
  'an object',
);

export const SCHEMAS_BY_TYPE = {
  switch: flag,
  text,
  count,
  amount,
  list,
  levels: v.union([amount, v.array(amount)], 'a level or a list of levels'),
  words: list,
  pairs,
  programs: v.array(programSchema, 'a list'),
  overrides: v.array(overrideSchema, 'a list'),
} satisfies { [Type in OptionType]: v.GenericSchema<unknown, OptionTypes[Type]['written']> };

type OptionEntries = {
  [Key in OptionKey]: v.OptionalSchema<v.GenericSchema<NonNullable<Options[Key]>>, undefined>;
};

const optionEntries = Object.fromEntries(
  OPTION_KEYS.filter((key) => !specOf(key).isNotInConfig).map((key) => [
    key,
    sameAsOption<v.GenericSchema>(SCHEMAS_BY_TYPE[specOf(key).type], key),
  ]),
) as unknown as OptionEntries;

export const configSchema = v.strictObject(
  {
    $schema: v.optional(text),
    ...optionEntries,
    toolchains: described(
      v.record(text, toolchainSchema, 'an object'),
      'Your own tuples, by name.',
    ),
  },
  'an object',
);

export type Config = v.InferOutput<typeof configSchema>;
export type BoardEntry = v.InferOutput<typeof boardSchema>;
export type ToolchainEntry = v.InferOutput<typeof toolchainSchema>;
