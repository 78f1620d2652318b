import path from 'node:path';
import { shadowingPathsOf } from '../../build/inputs/inputs.ts';
import type { Settings } from '../../config/settings.ts';
import { wasSavedSince } from '../../host/cache/digest.ts';
import type { Snapshot } from '../../host/cache/snapshot.ts';
import { isFolder, statOf } from '../../host/files/files.ts';
import { LinkFollower } from '../../host/files/links.ts';
import { isInside } from '../../host/files/paths.ts';
import { foldersUnder } from '../../host/files/walk.ts';
import { unique } from '../../model/collections.ts';
import { isRunnable, type Job } from '../job.ts';
import type { PlannedJobs, SourceWatch, WatchOnly } from '../source.ts';
import { casePathsOf, searchedFoldersOf } from './case-paths.ts';
import { filesGivenFor, filesReadBy } from './fingerprints.ts';

const SOURCE_LIKE = /\.(?:[ch](?:c|h|pp|xx)?|s|o|a|inc|def|ld|lds|expected|json)$/i;

/** `--watch` for cases. It watches the paths that their cache keys cover, and where new cases may appear. */
export class CaseWatch implements SourceWatch {
  readonly #watchOnly: WatchOnly;
  #settings: Settings;
  #endedAt = 0;
  #sourceFolders: Set<string>;
  /** Real paths, with the links that lead to them and the folders above them. */
  #paths = new Set<string>();
  #files = new Set<string>();
  #unseen: string[] = [];
  /** Files that a flag names but no tool reports reading. The build may be what writes them. */
  #possibleOutputs = new Set<string>();
  /** The folders in which any new file may be data. */
  #dataFolders = new Set<string>();

  constructor(settings: Settings, watchOnly: WatchOnly) {
    this.#settings = settings;
    this.#watchOnly = watchOnly;
    this.#sourceFolders = sourceFoldersOf(settings, []);
  }

  beforeRun(settings: Settings): Promise<void> {
    [this.#settings, this.#endedAt] = [settings, Infinity];
    return this.#rewatch();
  }

  learn({ jobs }: PlannedJobs, snapshot: Snapshot): Promise<void> {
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
    return this.#rewatch();
  }

  /** A file that the run has only just learnt of was not being watched, so its save raised no event. */
  afterRun(startedAt: number): boolean {
    this.#endedAt = Date.now();
    return this.#unseen.splice(0).some((file) => {
      const stats = statOf(file);
      return stats?.isFile() && wasSavedSince(stats, startedAt);
    });
  }

  mayMatter(file: string): boolean {
    const { root, out, cacheDir, known } = this.#settings;
    const isOurs = [out, cacheDir].some(
      (own) => own && !isInside(own, root) && isInside(own, file),
    );
    if (isOurs || file === `${out}/results.json`) return false;
    // A build that writes a file, such as a link map, must not set off the next run.
    if (this.#possibleOutputs.has(file))
      return (statOf(file)?.ctimeMs ?? Date.now()) > this.#endedAt;
    const isSourceLike = SOURCE_LIKE.test(file) || isFolder(file) || file === known;
    const folder = path.dirname(file);
    return (
      this.#paths.has(file) ||
      this.#dataFolders.has(folder) ||
      (isSourceLike && this.#sourceFolders.has(folder))
    );
  }

  /** The fingerprints of the next run tell which cases a change has touched, if any. */
  hasChanged(): boolean {
    return true;
  }

  #rewatch(): Promise<void> {
    this.#sourceFolders = sourceFoldersOf(this.#settings, [...this.#files]);
    const holding = [...this.#paths].map((file) => path.dirname(file));
    return this.#watchOnly(unique([...this.#sourceFolders, ...this.#dataFolders, ...holding]));
  }
}

/** The folders in which a new file could be a case, or something that a failed build lacks. */
function sourceFoldersOf(settings: Settings, files: string[]): Set<string> {
  const { root, known, cflags, ldflags } = settings;
  const { paths } = casePathsOf(settings);
  const searched = [...cflags, ...ldflags].flatMap((flag) =>
    /^-[IL]./.test(flag) ? path.resolve(root, flag.slice(2)) : [],
  );
  return new Set([
    root,
    ...[...paths, ...files, known ?? []].flat().map((file) => path.dirname(file)),
    ...[...paths, ...searched, ...searchedFoldersOf(settings)]
      .filter(isFolder)
      .flatMap((tree) => foldersUnder(tree)),
  ]);
}

/** Files that may change a build although no tool reports reading them. */
const unreportedFilesOf = ({ test, variant }: Job): string[] => [
  ...(variant.tuple.own?.tools ?? []),
  ...test.sources.cflags.flatMap((flag) => (flag.startsWith('@') ? flag.slice(1) : [])),
];
