import path from 'node:path';
import { shadowingPathsOf } from '../../build/inputs/inputs.ts';
import type { Settings } from '../../config/settings.ts';
import { wasSavedSince } from '../../host/cache/digest.ts';
import type { Snapshot } from '../../host/cache/snapshot.ts';
import { isFolder, statOf } from '../../host/files/files.ts';
import { LinkFollower } from '../../host/files/links.ts';
import { foldersUnder } from '../../host/files/walk.ts';
import { unique } from '../../model/collections.ts';
import { isRunnable, type Job } from '../job.ts';
import { casePathsOf, searchedFoldersOf } from './case-paths.ts';
import { filesGivenFor, filesReadBy } from './fingerprints.ts';

/** Tracks the paths at which a change can alter a result, which are those that cache keys cover. */
export class WatchedFiles {
  /** Real paths, with the links that lead to them and the folders above them. */
  #paths = new Set<string>();
  #files = new Set<string>();
  #unseen: string[] = [];
  /** Files that a flag names but no tool reports reading. The build may be what writes them. */
  #possibleOutputs = new Set<string>();
  /** The folders in which any new file may be data. */
  #dataFolders = new Set<string>();

  learn(jobs: Job[], snapshot: Snapshot): void {
    const follower = new LinkFollower();
    const resolve = (files: (string | undefined)[]): string[] =>
      unique(files).flatMap((file) => {
        const route = file === undefined ? undefined : follower.routeOf(snapshot.locate(file));
        return route ? [route.end, ...route.links] : [];
      });
    const runnable = jobs.filter(isRunnable);
    const lists = unique(runnable.flatMap((job) => job.build.inputs));
    const read = new Set(
      resolve([
        ...jobs.flatMap(filesGivenFor),
        ...jobs.flatMap(unreportedFilesOf),
        ...runnable.flatMap((job) => [job.toolchain.compiler?.path, ...filesReadBy(job, snapshot)]),
        ...lists.flatMap((inputs) => inputs.files),
      ]),
    );
    const trees = unique(
      runnable.flatMap(({ test }) => test.invocation.data ?? []).map(({ tree }) => tree),
    );
    this.#dataFolders = new Set(
      resolve(
        trees.flatMap(({ source, folders }) =>
          // A file may have come from a glob, which a new file beside it could match too.
          folders.length > 0 ? folders.map((one) => path.join(source, one)) : path.dirname(source),
        ),
      ),
    );
    const named = resolve(lists.flatMap((inputs) => inputs.named));
    this.#unseen = [...this.#unseen, ...[...read].filter((file) => !this.#files.has(file))];
    this.#files = read;
    this.#possibleOutputs = new Set(named.filter((file) => !read.has(file)));
    this.#paths = new Set([...read, ...named, ...resolve(lists.flatMap(shadowingPathsOf))]);
    for (const file of this.#paths) this.#paths.add(path.dirname(file));
  }

  has(file: string): boolean {
    return this.#paths.has(file) || this.#dataFolders.has(path.dirname(file));
  }

  mayBeOutput(file: string): boolean {
    return this.#possibleOutputs.has(file);
  }

  /**
   * Whether any file that was learnt of since the last call was saved after `time`. Such a file was
   * not being watched yet, so its save raised no event.
   */
  hasUnseenSaveSince(time: number): boolean {
    return this.#unseen.splice(0).some((file) => {
      const stats = statOf(file);
      return stats?.isFile() && wasSavedSince(stats, time);
    });
  }

  /** Lists the folders in which a new file could be a case, or something a failed build lacks. */
  sourceFolders(settings: Settings): Set<string> {
    const { root, known, cflags, ldflags } = settings;
    const { paths } = casePathsOf(settings);
    const searched = [...cflags, ...ldflags].flatMap((flag) =>
      /^-[IL]./.test(flag) ? path.resolve(root, flag.slice(2)) : [],
    );
    return new Set([
      root,
      ...[...paths, ...this.#files, known ?? []].flat().map((file) => path.dirname(file)),
      ...[...paths, ...searched, ...searchedFoldersOf(settings)]
        .filter(isFolder)
        .flatMap((tree) => foldersUnder(tree)),
    ]);
  }

  /** The folders that hold the known paths. */
  folders(): string[] {
    return unique([...this.#dataFolders, ...[...this.#paths].map((file) => path.dirname(file))]);
  }
}

/** Files that may change a build although no tool reports reading them. */
const unreportedFilesOf = ({ test, variant }: Job): string[] => [
  ...(variant.tuple.own?.tools ?? []),
  ...test.sources.cflags.flatMap((flag) => (flag.startsWith('@') ? flag.slice(1) : [])),
];
