import * as v from 'valibot';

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

/**
 * The schema of a file in `toolchains/`. A bundled tuple extends no other, so it must also give the
 * keys that a user's tuple inherits.
 */
export const bundledTupleSchema = v.strictObject(
  {
    ...tupleKeys,
    aliases: list,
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
const protocol = described(
  text,
  'How to read the tests inside a program: gtest, unity, catch2, tap or none.',
);

const link = described(text, 'How a hosted case is linked: static or dynamic.');

/** The directives that the top level can also give to every case. */
const commonKeys = {
  data: described(list, "Files, folders and globs to copy into the run's folder."),
  dataRoot: described(text, "The folder from which data keeps its path. By default the case's."),
  expected: described(
    text,
    'The file that holds what the program must print. {name} is the last part of its id.',
  ),
  skipExit: described(count, 'The exit code that means a skip, such as 77.'),
  env: described(pairs, "Variables added to the program's environment."),
};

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
  protocol,
  link,
  ...commonKeys,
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

export const configSchema = v.strictObject(
  {
    $schema: v.optional(text),
    cases: described(list, 'Files, folders and globs that hold the cases.'),
    cmake: described(text, 'The folder of a CMake project, whose own tests run in place of cases.'),
    meson: described(text, 'The folder of a Meson project, whose own tests run in place of cases.'),
    define: described(pairs, 'Options of the CMake or Meson project.'),
    protocol,
    programs: described(
      v.array(programSchema, 'a list'),
      'Tests that are built from several files, or from one file in several ways.',
    ),
    overrides: described(
      v.array(overrideSchema, 'a list'),
      'Settings for some of the tests, applied in order.',
    ),
    tuples: described(list, 'Tuples to run, or "all".'),
    opt: described(
      v.union([amount, v.array(amount)], 'a level or a list of levels'),
      'Optimization levels, each a variant.',
    ),
    cc: described(list, 'Compilers, each a variant.'),
    cpu: described(list, 'Emulated CPUs, each a variant.'),
    hosted: described(flag, 'Cases have main, link a static libc and pass with 0.'),
    filter: described(list, 'Run only the cases whose id matches one of these expressions.'),
    exclude: described(list, 'Leave out the cases whose id matches one of these expressions.'),
    tags: described(list, 'Run only the cases that have one of these tags.'),
    cflags: described(list, 'Compiler flags for every case.'),
    ldflags: described(list, 'Linker flags for every case.'),
    peerCc: described(text, 'A second compiler, for the files named *.peer.c.'),
    peerCflags: described(list, 'Flags that the second compiler gets in place of cflags.'),
    include: described(list, 'Folders to search for headers.'),
    sources: described(list, 'Code under test, linked into every case.'),
    args: described(list, "Words added to every program's arguments."),
    link,
    ...commonKeys,
    sanitize: described(list, 'undefined, address, or both. A finding fails the test.'),
    known: described(text, 'A file of known failures.'),
    updateKnown: described(flag, 'Rewrite the file of known failures from each run.'),
    jobs: described(count, 'Processes at once.'),
    timeout: described(amount, 'Time for one run, such as "10s". A number is seconds.'),
    timeoutFactor: described(count, 'Multiplies the time limit of every test.'),
    buildTimeout: described(amount, 'Time for one compiler or linker command.'),
    out: described(text, 'The results folder.'),
    junitLocations: described(flag, 'Add file and line to each test case of junit.xml.'),
    cache: described(flag, 'false turns the cache off.'),
    cacheDir: described(text, 'The cache folder.'),
    cacheSize: described(text, 'The size that the cache is held to, such as "1GB".'),
    plain: described(flag, 'One ordinary compiler command per case, and no cache.'),
    retries: described(count, 'Further tries for a case that fails.'),
    repeat: described(count, 'Runs of each case, all of which must pass.'),
    failFast: described(flag, 'Stop at the first failure.'),
    agree: described(flag, 'A case must print the same on every tuple and variant.'),
    rerunForStacks: described(
      flag,
      'Run a program again for its stack, even if that repeats a side effect.',
    ),
    maxFrames: described(count, 'Frames shown per thread.'),
    count: described(count, 'Signatures that kit-rt abi checks on each variant.'),
    seed: described(amount, 'Decides which signatures kit-rt abi generates.'),
    toolchains: described(
      v.record(text, toolchainSchema, 'an object'),
      'Your own tuples, by name.',
    ),
  },
  'an object',
);

export type Config = v.InferOutput<typeof configSchema>;
export type ToolchainEntry = v.InferOutput<typeof toolchainSchema>;
export type OverrideEntry = v.InferOutput<typeof overrideSchema>;
