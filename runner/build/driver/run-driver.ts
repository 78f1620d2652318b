import { succeeded } from '../../host/process/child.ts';
import type { ToolRunner } from '../../toolchain/tool-runner.ts';
import { UNKNOWN_INPUTS, type TrackedInputs } from '../inputs/inputs.ts';
import { dependencyOption } from '../inputs/libraries.ts';
import { RULES_ONLY, RULES_TO_STDOUT } from '../inputs/make-rules.ts';
import { isPreprocessed } from '../inputs/tracker.ts';
import type { BuildContext, TrackedResult } from '../method.ts';
import { runStep } from '../run-step.ts';
import type { Unit } from './objects.ts';

/** What one command of clang or GCC does. */
export interface DriverWork {
  isTracked: boolean;
  /** The sources that the command compiles. */
  sources: Unit[];
  /** The linker command that the driver will run, if this command links. */
  link?: string[];
  linkables?: string[];
}

/** Runs an ordinary driver command. With `isTracked`, the tools also report what they read. */
export async function runDriver(
  context: BuildContext,
  command: string[],
  { isTracked, sources, link, linkables = [] }: DriverWork,
): Promise<TrackedResult> {
  const { toolRunner, tracker, limits } = context;
  if (!isTracked)
    return { ...(await runStep(toolRunner, command, limits)), trackedSteps: [UNKNOWN_INPUTS] };

  const [depfile, startedAt] = [`${toolRunner.workspace.newPath()}.d`, Date.now()];
  const preprocessed = sources.filter(({ source }) => isPreprocessed(source));
  const compiling = [...command, ...(preprocessed.length > 0 ? ['-MD', ...RULES_TO_STDOUT] : [])];
  const linking = link ? ['-Xlinker', dependencyOption(depfile)] : [];
  let result = await runStep(toolRunner, [...compiling, ...linking], limits);
  if (!result.ok && result.wasRejected && link && !(await reportsInputs(toolRunner, link)))
    result = await runStep(toolRunner, compiling, limits);

  const rules = tracker.parseRules(result.rules);
  // A compiler prints no dependency rule if a header is missing. `--watch` still has to watch the
  // source's other headers, so `-M -MG` lists them.
  if (
    tracker.isWatching &&
    !result.ok &&
    result.wasRejected &&
    rules.length < preprocessed.length
  ) {
    for (const unit of preprocessed) {
      const { stdout } = await toolRunner.run([...unit.command(), ...RULES_ONLY]);
      rules.push(...tracker.parseRules(stdout.text()));
    }
  }
  const trackedSteps = sources.map(({ source, recipe }): TrackedInputs =>
    recipe ? tracker.compiledByRules(recipe.compile, source, rules, startedAt) : UNKNOWN_INPUTS,
  );
  if (link) trackedSteps.push(tracker.linked(link, linkables, depfile, startedAt));
  return { ...result, trackedSteps };
}

/** Whether the linker accepts `--dependency-file`. One from before 2020 fails the link instead. */
function reportsInputs(toolRunner: ToolRunner, link: string[]): Promise<boolean> {
  const [linker = ''] = link;
  const choice = link.filter((word) => word.startsWith('-fuse-ld='));
  return toolRunner.cache.remember(['reports inputs', linker, choice], async () => {
    const asked = [
      linker,
      ...choice,
      dependencyOption(toolRunner.workspace.newPath()),
      '--version',
    ];
    return { value: succeeded(await toolRunner.run(asked)), watched: null };
  });
}
