// What a shard records of the project, so that `merge` can refuse shards that tested different code.
import path from 'node:path';
import { RECORDED_FOLDERS } from '../build/flags.ts';
import { askForHeaders } from '../build/header-query.ts';
import { filesNamedBy, foldersNamedBy } from '../build/inputs/named.ts';
import { digestOf } from '../host/digest.ts';
import { isInside } from '../host/paths.ts';
import { languageOf } from '../model/language.ts';
import type { Shard } from '../model/report.ts';
import { compareText, unique } from '../model/words.ts';
import type { Engine } from './engine.ts';
import { isRunnable, type Job } from './planned.ts';

const HASH_LENGTH = 16;

const flagsOf = ({ options, variant: { tuple } }: Job): string[] => [
  ...options.cflags,
  ...options.ldflags,
  ...tuple.flags,
  ...(tuple.own?.ldflags ?? []),
];

/** The hash of each of the files that belongs to the project, by its path from the root. */
function hashesOf(
  { settings, tools }: Engine,
  jobs: Job[],
  files: string[],
): Record<string, string> {
  const { root } = settings;
  const flags = unique(jobs.map((job) => flagsOf(job).join('\0'))).map((one) => one.split('\0'));
  const folders = [root, ...flags.flatMap((words) => foldersNamedBy(words, tools.snapshot))];
  // Tools and their headers may differ from one machine to the next.
  const isProjects = (file: string): boolean =>
    !path.isAbsolute(file) ||
    (folders.some((folder) => isInside(folder, file)) &&
      !RECORDED_FOLDERS.some(({ real }) => isInside(real, file)));
  const entries = unique(files)
    .filter(isProjects)
    .flatMap((file) => {
      const hash = tools.snapshot.hashOf(file)?.slice(0, HASH_LENGTH);
      const name = path.isAbsolute(file) && isInside(root, file) ? path.relative(root, file) : file;
      return hash === undefined ? [] : [[path.normalize(name), hash] as const];
    });
  return Object.fromEntries(entries.toSorted(([a], [b]) => compareText(a, b)));
}

/** `jobs` are those of all the shards, so that each shard of one run gives the same answer. */
export async function shardOf(engine: Engine, jobs: Job[]): Promise<Shard | undefined> {
  const { settings, tools, slots } = engine;
  const { root, shard } = settings;
  if (!shard) return undefined;
  const queries = jobs.filter(isRunnable).flatMap((job) => job.build.headerQueries());
  const headers = await askForHeaders(tools, slots, queries);
  const given = unique(
    jobs.flatMap(({ testCase, options, variant }) => [
      testCase.file,
      testCase.expectedFile,
      options.stdinFile,
      ...options.sources,
      ...(variant.tuple.own?.runtime ?? []),
    ]),
  ).filter((file) => file !== undefined);
  const isSource = (file: string): boolean => languageOf(file) !== 'linkable';
  const spelled = (file: string): string =>
    RECORDED_FOLDERS.some(({ real }) => isInside(real, file)) ? file : path.relative(root, file);
  const sources = hashesOf(engine, jobs, [...given.filter(isSource).map(spelled), ...headers]);
  const commands = settings.tuples.map(({ own }) => [own?.compile, own?.link, own?.sysroot]);
  const plan = digestOf(
    jobs.map((job) => [
      job.key.tuple,
      job.key.variant,
      job.key.case.normalize(),
      job.mode,
      flagsOf(job),
    ]),
    JSON.stringify(commands).replaceAll(JSON.stringify(root).slice(1, -1), '.'),
    given.map((file) => tools.snapshot.hashOf(file)),
    sources,
    hashesOf(
      engine,
      jobs,
      filesNamedBy(unique(jobs.flatMap(flagsOf)).filter(isInputFlag), tools.snapshot),
    ),
  );
  return { ...shard, plan, planned: jobs.length, sources };
}

/** Response files and scripts. Any other file in a flag may be one that the build writes. */
const isInputFlag = (flag: string): boolean => /(?:^|,)(?:@|-T|--script)/.test(flag);

/** What the builds of a shard turned out to read besides the sources: libraries, above all. */
export function otherInputsOf(engine: Engine, shard: Shard, jobs: Job[]): Record<string, string> {
  const lists = unique(jobs.filter(isRunnable).flatMap((job) => job.build.inputs));
  const hashes = hashesOf(
    engine,
    jobs,
    lists.flatMap((inputs) => inputs.files),
  );
  return Object.fromEntries(Object.entries(hashes).filter(([file]) => !shard.sources?.[file]));
}
