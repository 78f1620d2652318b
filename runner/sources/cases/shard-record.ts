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
import type { Shard } from '../../model/report.ts';
import { filesOfTree } from '../../model/test.ts';
import { languageOf } from '../../model/text/language.ts';
import { compareText, escapePattern } from '../../model/text/words.ts';
import type { PlanContext } from '../context.ts';
import { filesGivenFor, isRunnable, type Job } from '../job.ts';
import { dataLayoutOf } from './data-layout.ts';

const HASH_LENGTH = 16;
const LARGEST_TEXT = 64 * 2 ** 20;

const buildFlagsOf = ({ test, variant: { tuple } }: Job): string[] => [
  ...test.sources.cflags,
  ...(test.sources.peerCflags ?? []),
  ...test.sources.ldflags,
  ...tuple.flags,
  ...(tuple.own?.ldflags ?? []),
];

/** The folders that the jobs' flags name. */
function foldersOf({ toolRunner }: PlanContext, jobs: Job[]): string[] {
  const flags = unique(jobs.map((job) => buildFlagsOf(job).join('\0'))).map((one) =>
    one.split('\0'),
  );
  return unique(flags.flatMap((words) => foldersNamedBy(words, toolRunner.snapshot)));
}

/** Adds the files that these files embed as bytes or assembly, which the preprocessor misses. */
function withEmbedded(
  { toolRunner: { snapshot } }: PlanContext,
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

/**
 * Returns a function that replaces the absolute paths of the root and the folders with
 * placeholders, since those paths differ between machines.
 */
function placeRemover(root: string, folders: string[]): (text: string) => string {
  const absolute = folders.filter((folder) => path.isAbsolute(folder) && folder !== '/');
  const labels = new Map([root, ...absolute].map((folder, index) => [folder, `<${index}>`]));
  const longestFirst = [...labels.keys()].toSorted((a, b) => b.length - a.length);
  const place = new RegExp(longestFirst.map(escapePattern).join('|'), 'g');
  return (text) => text.replace(place, (folder) => labels.get(folder) ?? folder);
}

/** Hashes those of the files that belong to the project, keyed by their path from the root. */
function hashesOf(
  { settings: { root }, toolRunner }: PlanContext,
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

/**
 * Builds the report's record of this shard. `jobs` must be the jobs of all the shards, so that
 * every shard of a run gets the same digest.
 */
export async function recordShard(context: PlanContext, jobs: Job[]): Promise<Shard | undefined> {
  const { settings, toolRunner, slots } = context;
  const { root, shard } = settings;
  if (!shard) return undefined;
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
  const layoutOf = ({ test }: Job): string =>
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
  const plan = digestOf(
    jobs.map((job) => [
      job.key.tuple,
      job.key.variant,
      job.key.case.normalize(),
      job.test.mode,
      job.test.sources.peerCc && path.basename(job.test.sources.peerCc),
      buildFlagsOf(job).map(withoutPlaces),
      job.test.invocation.args.map(withoutPlaces),
      [job.test.sources.isDynamic, job.test.sources.sanitizers, job.test.expectation.skipExit],
      layoutOf(job),
    ]),
    commands.flat(2).map((part) => withoutPlaces(JSON.stringify(part ?? null))),
    given.map((file) => toolRunner.snapshot.hashOf(file)),
    Object.entries({ ...sources, ...scripts })
      .map(([file, hash]) => `${withoutPlaces(file)} ${hash}`)
      .toSorted(compareText),
  );
  return { ...shard, plan, planned: jobs.length, sources };
}

/**
 * Whether a flag names a response file or a linker script. A file in any other flag may be an
 * output of the build.
 */
const isInputFlag = (flag: string): boolean => /(?:^|,)(?:@|-T|--script)/.test(flag);

/**
 * Hashes the files other than sources that this shard's builds read, which are mainly libraries.
 */
export function otherInputsOf(
  context: PlanContext,
  shard: Shard,
  jobs: Job[],
): Record<string, string> {
  const lists = unique(jobs.filter(isRunnable).flatMap((job) => job.build.inputs));
  const hashes = hashesOf(
    context,
    foldersOf(context, jobs),
    lists.flatMap((inputs) => inputs.files),
  );
  return Object.fromEntries(Object.entries(hashes).filter(([file]) => !shard.sources?.[file]));
}
