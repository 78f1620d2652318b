// Finds the files among the sources that a command has created for one variant. What it only
// fetched, unpacked or renamed is the same for all of them, and it may not be able to do that twice.
import path from 'node:path';
import {
  isFile,
  isFolder,
  linkStatOf,
  readStart,
  realFolderOf,
} from '../../../host/files/files.ts';
import { isInside } from '../../../host/files/paths.ts';
import { isWriting, type FileUses, type TracedTask } from '../../../host/process/file-uses.ts';
import { memo } from '../../../model/collections.ts';
import { isSourceCode } from '../../../model/text/language.ts';

export interface CreationRules {
  /** The tree's folder, and the scripts in it that stand for the tuple's tools. */
  tree: string;
  isTool: (file: string) => boolean;
  isAmongSources: (file: string) => boolean;
  isCreation: (file: string) => boolean;
  startedAt: number;
}

/** A test counts as one step. In configuring and building, each child of the command is one. */
export type CommandKind = 'building' | 'testing';

/** What one step has created for its variant. */
export interface Creations {
  files: string[];
  /** Those that it unpacked, or made before it ran anything of the variant. The user may edit them. */
  materials: string[];
  /** Those of the materials that have an archive's times, or came in a new folder that it built in. */
  unpacked: string[];
}

interface StepFiles {
  tasks: Set<TracedTask>;
  read: string[];
  /** Each file, with the number of files that the step had read by then. */
  created: Map<string, number>;
  moved: Set<string>;
  appended: Set<string>;
  hasCloned: boolean;
  /** It changed, renamed or removed a file of the user's, which setting its own aside cannot undo. */
  hasChangedSources: boolean;
}

export const isCompiledFile = (file: string): boolean =>
  (linkStatOf(file)?.isFile() ?? false) &&
  /^(?:\x7fELF|!<arch>|!<thin>|BC\xc0\xde)/.test(readStart(file, 8).toString('latin1'));

const isArchive = (file: string): boolean => /\.(?:tar|t?[gx]z|t?bz2?|zst|lz|zip|7z)$/i.test(file);

const isLink = (file: string): boolean => linkStatOf(file)?.isSymbolicLink() ?? false;

function filesOfSteps(
  uses: FileUses,
  kind: CommandKind,
  { tree, isAmongSources, isCreation }: CreationRules,
): StepFiles[] {
  const steps = new Map<TracedTask | undefined, StepFiles>();
  // The tracer takes each spelling of a path for another file.
  const wasThereAtFirst = new Map<string, boolean>();
  uses.forEach((task, use, { name, wasThere }) => {
    const step = memo(steps, kind === 'testing' ? undefined : task, () => ({
      tasks: new Set<TracedTask>(),
      read: [],
      created: new Map<string, number>(),
      moved: new Set<string>(),
      appended: new Set<string>(),
      hasCloned: false,
      hasChangedSources: false,
    }));
    step.tasks.add(task);
    if (use === 'read') step.read.push(name);
    if (!isWriting(use)) return;
    const file = path.join(realFolderOf(path.dirname(name)), path.basename(name));
    if (isInside(tree, file)) return;
    step.hasCloned ||= !wasThere && /\/\.(?:git|hg|svn)$/.test(file);
    if (!isAmongSources(file)) return;
    if (memo(wasThereAtFirst, file, () => wasThere) && !isCreation(file))
      step.hasChangedSources ||= use !== 'append';
    else if (linkStatOf(file)) memo(step.created, file, () => step.read.length);
    if (use === 'append') step.appended.add(file);
    if (use === 'move') step.moved.add(file);
  });
  return [...steps.values()].filter((step) => step.created.size > 0 || step.hasChangedSources);
}

export function createdForVariant(
  uses: FileUses,
  kind: CommandKind,
  rules: CreationRules,
): Creations[] {
  const { tree, isTool, isCreation, startedAt } = rules;
  // Every test runs the tuple's programs, and what it writes with those alone is its own output.
  const isOfVariant = (file: string): boolean =>
    isTool(file) ||
    (kind !== 'testing' && (isInside(tree, file) || isCreation(file)) && isCompiledFile(file));
  const hasOldTime = (file: string): boolean => (linkStatOf(file)?.mtimeMs ?? Infinity) < startedAt;
  // An archive that leaves no folder or old file among the sources was unpacked elsewhere.
  const hasFetched = ({ tasks, read, created, hasCloned }: StepFiles): boolean =>
    hasCloned ||
    [...tasks].some(({ unknownInput }) => unknownInput) ||
    (read.some(isArchive) &&
      [...created.keys()].some((file) => isFolder(file) || hasOldTime(file)));
  const steps = filesOfSteps(uses, kind, rules);
  return steps.map((step) => {
    const { tasks, read, created, moved, appended, hasChangedSources } = step;
    const isBuildSystem =
      kind !== 'testing' && [...tasks].some(({ command }) => command === undefined);
    const toolAt = isBuildSystem ? -1 : read.findIndex((name) => isOfVariant(path.resolve(name)));
    const hasRunTool = toolAt >= 0;
    // A header can depend on the tuple though no compiler ran, as when a script asks `uname`. CMake's
    // own files stay if any step has fetched, since one of them may mark that download as done.
    const hasGenerated =
      kind !== 'testing' &&
      [...created.keys()].some((file) => isSourceCode(file) || isLink(file)) &&
      !(isBuildSystem ? steps : [step]).some((one) => one.hasChangedSources || hasFetched(one));
    const isForVariant = (file: string): boolean =>
      hasRunTool
        ? !hasChangedSources || (isCompiledFile(file) && !moved.has(file))
        : hasGenerated && (isSourceCode(file) || !appended.has(file));
    const files = [...created.keys()].filter((file) => isCreation(file) || isForVariant(file));
    const isEarly = (file: string): boolean => !hasRunTool || (created.get(file) ?? 0) <= toolAt;
    const materials = files.filter(
      (file) => hasOldTime(file) || (isEarly(file) && !isCompiledFile(file)),
    );
    const isFetched = hasFetched(step);
    const isCopied = (file: string): boolean =>
      hasRunTool && created.has(path.dirname(file)) && isFile(file);
    const unpacked = materials.filter((file) => (isFetched && hasOldTime(file)) || isCopied(file));
    return { files, materials, unpacked };
  });
}
