// Records hashes of the project in each shard's report, so that `merge` can refuse shards that
// tested different code.
import path from 'node:path';
import { RECORDED_FOLDERS } from '../../build/compiler-flags.ts';
import { askForHeaders } from '../../build/header-query.ts';
import { filesNamedBy, foldersNamedBy } from '../../build/inputs/named.ts';
import { embeddedNames } from '../../build/inputs/source-text.ts';
import { digestOf } from '../../host/cache/digest.ts';
import { readText } from '../../host/files/files.ts';
import { isInside } from '../../host/files/paths.ts';
import { memo, unique } from '../../model/collections.ts';
import { filesOfTree } from '../../model/test.ts';
import { languageOf } from '../../model/text/language.ts';
import { compareText } from '../../model/text/words.ts';
import type { SourceContext } from '../context.ts';
import { isRunnable, type Job } from '../job.ts';
import { HASH_LENGTH, placeRemover } from '../places.ts';
import type { ShardInputs } from '../source.ts';
import { filesGivenFor } from './fingerprints.ts';
import { dataLayoutOf, plainTest } from './for-digests.ts';

const LARGEST_TEXT = 64 * 2 ** 20;

const buildFlagsOf = ({ test, variant: { tuple } }: Job): string[] => [
  ...test.sources.cflags,
  ...(test.sources.peerCflags ?? []),
  ...test.sources.ldflags,
  ...tuple.flags,
  ...(tuple.own?.ldflags ?? []),
];

/** The folders that the jobs' flags name. */
function foldersOf({ toolRunner }: SourceContext, jobs: Job[]): string[] {
  const flags = unique(jobs.map((job) => buildFlagsOf(job).join('\0'))).map((one) =>
    one.split('\0'),
  );
  return unique(flags.flatMap((words) => foldersNamedBy(words, toolRunner.snapshot)));
}

/** Adds the files that these files embed as bytes or assembly, which the preprocessor misses. */
function withEmbedded(
  { toolRunner: { snapshot } }: SourceContext,
  files: string[],
  folders: string[],
): string[] {
  const all = new Set(files);
  for (const file of all) {
    const isText = snapshot.hashOf(file) && (snapshot.statOf(file)?.size ?? 0) <= LARGEST_TEXT;
    for (const name of isText ? embeddedNames(readText(snapshot.locate(file))) : []) {
      const places = [path.dirname(file), ...folders].map((folder) => path.join(folder, name));
      for (const place of [name, ...places]) if (snapshot.isFile(place)) all.add(place);
    }
  }
  return [...all];
}

/** Hashes those of the files that belong to the project, keyed by their path from the root. */
function hashesOf(
  { settings: { root }, toolRunner }: SourceContext,
  searched: string[],
  files: string[],
): Record<string, string> {
  const folders = [root, ...searched];
  // Tools and their headers are left out, since they may differ between machines.
  const belongsToProject = (file: string): boolean =>
    !path.isAbsolute(file) ||
    (folders.some((folder) => isInside(folder, file)) &&
      !RECORDED_FOLDERS.some(({ real }) => isInside(real, file)));
  const entries = unique(files)
    .filter(belongsToProject)
    .flatMap((file) => {
      const hash = toolRunner.snapshot.hashOf(file)?.slice(0, HASH_LENGTH);
      const name = path.isAbsolute(file) && isInside(root, file) ? path.relative(root, file) : file;
      return hash === undefined ? [] : [[path.normalize(name), hash] as const];
    });
  return Object.fromEntries(entries.toSorted(([a], [b]) => compareText(a, b)));
}

/** The fields of a test that may differ between the machines that run the shards of one run. */
const NOT_SHARED = new Set([
  // Paths and tools. The digest has the files' content, and the options have the compiler's name.
  ...'id file files stdinFile outputFile peerCc'.split(' '),
  // These may depend on a machine's speed or its versions of the tools.
  ...'timeoutMs skip xfail knownWays mayPass isKnownFailure'.split(' '),
  // `merge` has its own check of `--agree`.
  'mustAgree',
]);

function sharedFieldsOf({ test }: Job): unknown[] {
  const { invocation, expectation, sources, ...rest } = plainTest(test);
  const fields = Object.entries({ ...rest, ...sources, ...invocation, ...expectation });
  return fields.filter(([name, value]) => !NOT_SHARED.has(name) && value !== undefined);
}

export async function describeCasesForShards(
  context: SourceContext,
  jobs: Job[],
): Promise<ShardInputs> {
  const { settings, toolRunner, slots } = context;
  const { root } = settings;
  const queries = jobs.filter(isRunnable).flatMap((job) => job.build.headerQueries());
  const headers = await askForHeaders(toolRunner, slots, queries);
  const given = unique(jobs.flatMap(filesGivenFor));
  const isSource = (file: string): boolean => languageOf(file) !== 'linkable';
  const fromRoot = (file: string): string =>
    RECORDED_FOLDERS.some(({ real }) => isInside(real, file)) ? file : path.relative(root, file);
  const folders = foldersOf(context, jobs);
  const read = withEmbedded(
    context,
    [...given.filter(isSource).map(fromRoot), ...headers],
    folders,
  );
  // Many cases often share a large folder of data, which must be listed only once.
  const copies = jobs.flatMap(({ test }) => test.invocation.data ?? []);
  const data = unique(copies.map(({ tree }) => tree)).flatMap(filesOfTree);
  const layouts = new Map<string, string>();
  const dataOf = ({ test }: Job): string =>
    memo(
      layouts,
      JSON.stringify(test.invocation.data?.map(({ name, tree }) => [name, tree.source]) ?? []),
      () => digestOf(dataLayoutOf(test, toolRunner.snapshot)),
    );
  const sources = hashesOf(context, folders, [...read, ...data.map(fromRoot)]);
  const inputFlags = unique(jobs.flatMap(buildFlagsOf)).filter(isInputFlag);
  const scripts = hashesOf(context, folders, filesNamedBy(inputFlags, toolRunner.snapshot));
  const commands = settings.tuples.map(({ own }) => [own?.compile, own?.link, own?.sysroot]);
  const withoutPlaces = placeRemover(root, folders);
  const parts = [
    jobs.map((job) => [sharedFieldsOf(job), buildFlagsOf(job), dataOf(job)]),
    commands,
    given.map((file) => toolRunner.snapshot.hashOf(file)),
    Object.entries({ ...sources, ...scripts })
      .map(([file, hash]) => `${withoutPlaces(file)} ${hash}`)
      .toSorted(compareText),
  ];
  const afterRun: ShardInputs['afterRun'] = (plan) => ({
    sources,
    otherInputs: otherInputsOf(context, sources, plan.jobs),
  });
  return { parts, withoutPlaces, sources, afterRun };
}

/**
 * Whether a flag names a response file or a linker script. A file in any other flag may be an
 * output of the build.
 */
const isInputFlag = (flag: string): boolean => /(?:^|,)(?:@|-T|--script)/.test(flag);

/** Hashes what this shard's builds read besides sources, which is mainly libraries. */
function otherInputsOf(
  context: SourceContext,
  sources: Record<string, string>,
  jobs: Job[],
): Record<string, string> {
  const lists = unique(jobs.filter(isRunnable).flatMap((job) => job.build.inputs));
  const hashes = hashesOf(
    context,
    foldersOf(context, jobs),
    lists.flatMap((inputs) => inputs.files),
  );
  return Object.fromEntries(Object.entries(hashes).filter(([file]) => !sources[file]));
}
