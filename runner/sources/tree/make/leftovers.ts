// A file that git does not track may be a new source, or something that the user's own build has left.
// Only the Makefile can tell which, so it is asked.
import { rmSync, utimesSync } from 'node:fs';
import path from 'node:path';
import { linkStatOf } from '../../../host/files/files.ts';
import type { ChildOptions } from '../../../host/process/child.ts';
import { removeTree } from '../../../host/process/workspace.ts';
import { isSourceCode } from '../../../model/text/language.ts';
import type { RunStep } from '../copy/copied-build.ts';
import { copyOriginals, LONG_AGO_SECONDS } from '../copy/copy-files.ts';
import { copyIn, type Originals } from '../copy/originals.ts';
import type { Steps } from '../steps.ts';
import type { SystemContext } from '../system.ts';
import { askForRules, doesSomething } from './database.ts';
import { copiedProjectOf } from './run-make.ts';
import { USUAL_TARGETS } from './targets.ts';

/** Whether the copy may hold something that an earlier build has made, such as a header. */
export const mayHoldLeftovers = ({ files }: Originals): boolean =>
  [...files].some(([name, { isTracked }]) => !isTracked && path.basename(name) !== 'kit-rt.json');

/** The user has not asked for these steps, so they must change nothing but the tree. */
const onlyIn = (tree: string): ChildOptions => ({
  readOnlyFolders: [''],
  writableFolders: [tree],
});

/** Runs a command such as `make clean`. Its failure says nothing, as when `rm` misses a file. */
export async function clean(
  run: RunStep,
  command: string[],
  context: SystemContext,
): Promise<void> {
  const { source } = copiedProjectOf(context);
  // `git clean` would take the user's new files too.
  await run('cleaning', ['env', 'GIT_DIR=/dev/null', ...command], source, onlyIn(context.tree));
}

/** Has Make touch all that it would build, and gives the untracked files among those. */
async function findMadeFiles(
  run: RunStep,
  make: string[],
  goals: string[],
  context: SystemContext,
): Promise<string[]> {
  const { originals, source } = copiedProjectOf(context);
  const copy = copyIn(context.build);
  const timeOf = (name: string): number | undefined => linkStatOf(`${copy}/${name}`)?.mtimeMs;
  const untracked = [...originals.files].filter(([, one]) => !one.isTracked && one.stats.isFile());
  const times = new Map(untracked.map(([name]) => [name, timeOf(name)]));
  // A recipe that calls Make is really run, and may be that of the tests.
  const options = { ...onlyIn(context.tree), confinedTo: context.tree };
  for (const some of [[], goals]) {
    const command = [...make, '--always-make', '--touch', '--keep-going', ...some];
    await run('looking for leftovers', command, source, options);
  }
  const made = [...times].flatMap(([name, time]) => (timeOf(name) === time ? [] : name));
  removeTree(copy);
  await copyOriginals(originals, copy, () => true);
  return made.map((name) => `${copy}/${name}`);
}

/** Takes out of the copy what `make clean` removes, and has Make build again whatever else it has a rule for. */
export async function dropLeftovers(
  run: RunStep,
  steps: Steps,
  make: string[],
  context: SystemContext,
): Promise<void> {
  const rules = await askForRules(steps, make, copiedProjectOf(context).source);
  if (!(rules instanceof Map)) return;
  const goals = [
    ...USUAL_TARGETS.filter((name) => rules.has(name)),
    ...context.project.makeTargets,
  ];
  for (const file of await findMadeFiles(run, make, goals, context)) {
    // Any other file may be an expected output, which a rule records only if it is missing.
    if (isSourceCode(file) || linkStatOf(file)?.size === 0) rmSync(file);
    else utimesSync(file, LONG_AGO_SECONDS, LONG_AGO_SECONDS);
  }
  if (doesSomething(rules.get('clean'))) await clean(run, [...make, '-k', 'clean'], context);
}
