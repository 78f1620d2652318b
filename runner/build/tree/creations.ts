// Finds the files among the sources that a command has created for one variant. What it only
// fetched, unpacked or renamed is the same for all of them, and it may not be able to do that twice.
import path from 'node:path';
import { linkStatOf, readStart, realFolderOf } from '../../host/files/files.ts';
import { isInside } from '../../host/files/paths.ts';
import { isWriting, type FileUses, type TracedTask } from '../../host/process/file-uses.ts';
import { memo } from '../../model/collections.ts';
import { isSourceCode } from './sources.ts';

export interface CreationRules {
  /** The tree's folder, and the scripts in it that stand for the tuple's tools. */
  tree: string;
  isTool: (file: string) => boolean;
  isAmongSources: (file: string) => boolean;
  isCreation: (file: string) => boolean;
}

/** A test counts as one step. In configuring and building, each child of the command is one. */
export type CommandKind = 'building' | 'testing';

interface StepFiles {
  tasks: Set<TracedTask>;
  read: string[];
  created: Set<string>;
  moved: Set<string>;
  /** It changed, renamed or removed a file of the user's, which setting its own aside cannot undo. */
  hasChangedSources: boolean;
}

const isCompiledFile = (file: string): boolean =>
  (linkStatOf(file)?.isFile() ?? false) &&
  /^(?:\x7fELF|!<arch>|!<thin>|BC\xc0\xde)/.test(readStart(file, 8).toString('latin1'));

function filesOfSteps(
  uses: FileUses,
  kind: CommandKind,
  { tree, isAmongSources, isCreation }: CreationRules,
): StepFiles[] {
  const steps = new Map<TracedTask | undefined, StepFiles>();
  uses.forEach((task, use, { name, wasThere }) => {
    const step = memo(steps, kind === 'testing' ? undefined : task, () => ({
      tasks: new Set<TracedTask>(),
      read: [],
      created: new Set<string>(),
      moved: new Set<string>(),
      hasChangedSources: false,
    }));
    step.tasks.add(task);
    if (use === 'read') step.read.push(name);
    if (!isWriting(use)) return;
    const file = path.join(realFolderOf(path.dirname(name)), path.basename(name));
    if (isInside(tree, file) || !isAmongSources(file)) return;
    if (wasThere && !isCreation(file)) step.hasChangedSources ||= use !== 'append';
    else if (linkStatOf(file)) step.created.add(file);
    if (use === 'move') step.moved.add(file);
  });
  return [...steps.values()].filter((step) => step.created.size > 0 || step.hasChangedSources);
}

export function createdForVariant(
  uses: FileUses,
  kind: CommandKind,
  rules: CreationRules,
): string[] {
  const { tree, isTool, isCreation } = rules;
  // Every test runs the tuple's programs, and what it writes with those alone is its own output.
  const isOfVariant = (file: string): boolean =>
    isTool(file) ||
    (kind !== 'testing' && (isInside(tree, file) || isCreation(file)) && isCompiledFile(file));
  const steps = filesOfSteps(uses, kind, rules);
  return steps.flatMap(({ tasks, read, created, moved, hasChangedSources }) => {
    const files = [...created];
    const [own] =
      kind === 'testing' ? [] : [...tasks].filter(({ command }) => command === undefined);
    // CMake writes headers itself, but it also downloads, unpacks, and marks such work as done.
    const isForVariant = own
      ? steps.length === 1 && !own.unknownInput && files.every(isSourceCode)
      : read.some((name) => isOfVariant(path.resolve(name)));
    const canBeRemade = (file: string): boolean =>
      !hasChangedSources || (isCompiledFile(file) && !moved.has(file));
    return files.filter((file) => isCreation(file) || (isForVariant && canBeRemade(file)));
  });
}
