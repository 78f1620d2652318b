// Turns the tracer's logs of one pass over a tree into the footprint of each step.
import path from 'node:path';
import { digestOf, wasSavedSince } from '../../../host/cache/digest.ts';
import { listTree } from '../../../host/cache/tree-folder.ts';
import {
  isFile,
  isFolder,
  linkStatOf,
  readText,
  realFolderOf,
  realPathOf,
  statOf,
} from '../../../host/files/files.ts';
import { isInside } from '../../../host/files/paths.ts';
import {
  isWriting,
  type FileUses,
  type TracedTask,
  type UsedPath,
  type UseKind,
} from '../../../host/process/file-uses.ts';
import { memo } from '../../../model/collections.ts';
import { isSourceCode } from '../../../model/text/language.ts';
import { contentHash, currentState, type Aspect, type Input } from './inputs.ts';
import type { TreePlace } from './stale.ts';
import type { BuildHistory, Footprint } from './tree-record.ts';

export interface Pass {
  startedAt: number;
  /** These are empty if the tree was not configured in this pass. */
  configureUses: FileUses[];
  /** All that was in the tree when configuring had ended. */
  configured: string[];
  /** One for each run of Ninja. */
  buildUses: FileUses[];
  /** The files that Ninja makes by compiling. */
  objects: Set<string>;
}

interface Step {
  uses: Map<FileStory, Set<UseKind>>;
  tasks: Set<TracedTask>;
}

/** All that happened to one file in a pass, under whatever spelling. */
interface FileStory {
  file: string;
  wasThere: boolean;
  isIgnored: boolean;
  users: Set<Step>;
  /** The steps that used it before any had written it. */
  earlyUsers: Set<Step>;
  isWritten: boolean;
  /** Of the steps that configure, only the build system's own process has looked at it. */
  isOnlyLocated: boolean;
}

const GIT_OBJECT = /\/objects\/(?:[\da-f]{2}\/|pack\/pack-)[\da-f]{38}/;
const BUILD_FILE = /(?:CMakeLists\.txt|\.cmake|meson\.build)$/;
const ASKS_SIZE_OR_TIME = /\bfile\s*\(\s*(?:SIZE|TIMESTAMP)|IS_NEWER_THAN|\.size\s*\(/i;

export class FootprintReader {
  readonly #place: TreePlace;
  readonly #pass: Pass;
  readonly #earlier: BuildHistory | undefined;
  readonly #stories = new Map<string, FileStory>();
  readonly #spellings = new Map<string, { entry: FileStory; others: FileStory[] }>();
  readonly #realFolders = new Map<string, string>();
  readonly #configure: Step = { uses: new Map(), tasks: new Set() };
  readonly #commands = new Map<string, Step>();
  readonly #stats = new Map<string, ReturnType<typeof statOf>>();

  constructor(place: TreePlace, pass: Pass, earlier: BuildHistory | undefined) {
    this.#place = place;
    this.#pass = pass;
    this.#earlier = earlier;
    for (const uses of pass.configureUses) this.#read(uses, () => this.#configure);
    // Ninja's own process only compares times, and makes the folders for its commands' outputs.
    for (const uses of pass.buildUses)
      this.#read(uses, ({ command }) =>
        command === undefined
          ? undefined
          : memo(this.#commands, command, () => ({ uses: new Map(), tasks: new Set() })),
      );
  }

  configure(): Footprint {
    const { build } = this.#place;
    const read = [...this.#configure.uses.keys()].map(({ file }) => file);
    // CMake and Meson look at every source file to see that it is there. Were that an input, each
    // edit would configure again, so it is one only where a build file could learn more that way.
    const mayLearnMore = read.some(
      (file) =>
        BUILD_FILE.test(file) &&
        this.#place.isAmongSources(file) &&
        isFile(file) &&
        ASKS_SIZE_OR_TIME.test(readText(file)),
    );
    const sought = new Set(
      [...this.#configure.uses].flatMap(([{ file, wasThere }, kinds]) =>
        !wasThere && this.#place.isCreation(file) && ![...kinds].some(isWriting) ? file : [],
      ),
    );
    const uses = [...this.#configure.uses]
      // Configuring starts from an empty tree, so all that it finds there is its own.
      .filter(([{ file }]) => !isInside(build, file) && !sought.has(file))
      .map(([story, kinds]): [FileStory, Set<UseKind>] =>
        story.isOnlyLocated && !mayLearnMore && isSourceCode(story.file)
          ? [story, new Set(['probe'])]
          : [story, kinds],
      );
    const footprint = this.#footprint('', this.#configure, uses);
    return {
      ...footprint,
      sought: [...sought],
      made: [...footprint.made, ...this.#pass.configured],
    };
  }

  commands(): Footprint[] {
    return Array.from(this.#commands, ([command, step]) => {
      const footprint = this.#footprint(digestOf(command), step, step.uses);
      const object = footprint.made.find((file) => this.#pass.objects.has(file));
      const stem = object?.replace(/\.\w+$/, '.');
      const isCompile = stem && footprint.made.every((file) => file.startsWith(stem));
      const hasFailed = [...step.tasks].some((task) => task.hasFailed);
      return {
        ...footprint,
        ...(isCompile && { object }),
        ...(hasFailed && { whyStale: 'it failed' }),
      };
    });
  }

  #read(uses: FileUses, stepOf: (task: TracedTask) => Step | undefined): void {
    for (const task of uses.tasks) stepOf(task)?.tasks.add(task);
    uses.forEach((task, kind, used) => {
      const step = stepOf(task);
      if (!step) return;
      const note = (story: FileStory, done: UseKind): void => {
        if (story.isIgnored) return;
        memo(step.uses, story, () => new Set()).add(done);
        story.users.add(step);
        story.isWritten ||= isWriting(done);
        if (!story.isWritten) story.earlyUsers.add(step);
        if (step === this.#configure && done !== 'probe')
          story.isOnlyLocated &&= done === 'look' && task.command === undefined;
      };
      const { entry, others } = memo(this.#spellings, used.name, () => this.#resolve(used));
      note(entry, kind);
      // To make a link is not to make its target.
      if (!isWriting(kind)) for (const other of others) note(other, kind);
    });
  }

  /** A path through links stands for three: as it was spelt, the folder's entry, and its target. */
  #resolve({ name, wasThere }: UsedPath): { entry: FileStory; others: FileStory[] } {
    const storyOf = (file: string): FileStory =>
      memo(this.#stories, file, () => ({
        file,
        wasThere,
        isIgnored: this.#place.isIgnored(file),
        users: new Set(),
        earlyUsers: new Set(),
        isWritten: false,
        isOnlyLocated: true,
      }));
    const entry = this.#entryOf(name);
    const target = linkStatOf(entry)?.isSymbolicLink() ? realPathOf(entry) : undefined;
    const others = [path.resolve(name) === entry ? [] : name, target ?? []].flat();
    return { entry: storyOf(entry), others: others.map(storyOf) };
  }

  #entryOf(name: string): string {
    const folder = path.dirname(name);
    const real = memo(this.#realFolders, folder, () => realFolderOf(folder));
    return path.join(real, path.basename(name));
  }

  #footprint(id: string, step: Step, uses: Iterable<[FileStory, Set<UseKind>]>): Footprint {
    const [inputs, made] = [new Set<Input>(), new Set<string>()];
    const unknown = [...step.tasks].find(({ unknownInput }) => unknownInput)?.unknownInput;
    let whyStale = unknown && `it uses ${unknown}`;
    for (const [story, kinds] of uses) {
      const { file, wasThere, isWritten, users, earlyUsers } = story;
      const stats = memo(this.#stats, file, () => statOf(file));
      const isTemporary = isWritten && !wasThere && users.size === 1 && !linkStatOf(file);
      if (isTemporary) continue;
      const isInTree = isInside(this.#place.build, file);
      // A file outside the tree that is only added to is a log.
      const hasWritten =
        kinds.has('write') || kinds.has('move') || (isInTree && kinds.has('append'));
      // If it looked before another step had made the file, it must not find the file the next time.
      const wasEarly =
        isInTree && isWritten && !wasThere && earlyUsers.has(step) && stats?.isFile();
      if (hasWritten || wasEarly) made.add(file);
      if (kinds.has('move') && isInTree && isFolder(file))
        for (const name of listTree(file).keys()) made.add(`${file}/${name}`);

      // Git names an object by its content, and a local clone changes its times by linking to it.
      const aspect = GIT_OBJECT.test(file)
        ? 'presence'
        : aspectOf(kinds, stats?.isDirectory() ?? false);
      if (!aspect) continue;
      inputs.add(`${aspect} ${file}`);
      if (!isInTree && !whyStale && this.#mayHaveChangedSinceUse(story, step, aspect))
        whyStale = `${file} changed during the last build`;
    }
    return { id, inputs: [...inputs], made: [...made], whyStale };
  }

  /** States are taken when the pass has ended, by when the user or a later step may have saved the file. */
  #mayHaveChangedSinceUse(story: FileStory, step: Step, aspect: Aspect): boolean {
    const { file, wasThere, earlyUsers } = story;
    const stats = this.#stats.get(file);
    const isNew = stats !== undefined && wasSavedSince(stats, this.#pass.startedAt);
    if (aspect === 'names') {
      const input: Input = `names ${file}`;
      return (
        isNew && this.#earlier?.states.get(input) !== currentState(input, this.#place.isIgnored)
      );
    }
    // A step's own creation is set aside before the step is redone, so it never finds the file.
    const isOwnCreation =
      this.#place.isCreation(file) && [...(step.uses.get(story) ?? [])].some(isWriting);
    if (!earlyUsers.has(step) || isOwnCreation) return false;
    if (wasThere !== Boolean(stats ?? linkStatOf(file))) return true;
    if (aspect === 'presence' || !isNew || !stats.isFile()) return false;
    const hash = this.#earlier?.hashes[file];
    return hash === undefined || hash !== contentHash(file);
  }
}

function aspectOf(kinds: Set<UseKind>, isFolderNow: boolean): Aspect | undefined {
  if (kinds.has('read')) return isFolderNow ? 'names' : 'content';
  if (kinds.has('look')) return 'content';
  return kinds.has('probe') ? 'presence' : undefined;
}
