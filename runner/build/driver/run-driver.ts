import { succeeded } from '../../host/process/child.ts';
import { attempt } from '../run-step.ts';
import { UNKNOWN_READING, type Reading } from '../inputs/inputs.ts';
import { dependencyOption } from '../inputs/libraries.ts';
import { RULES_TO_STDOUT } from '../inputs/make-rules.ts';
import { hasRule } from '../inputs/tracker.ts';
import type { BuildContext, Made } from '../method.ts';
import type { Unit } from './objects.ts';
import type { Tools } from '../../toolchain/tool-runner.ts';

/** What one command of clang or GCC does. */
export interface DriverWork {
  isTracked: boolean;
  /** The sources that it compiles. */
  sources: Unit[];
  /** The linker's command, if it links. */
  link?: string[];
  linkables?: string[];
}

/** Runs an ordinary driver command. If it is tracked, the tools are told to report what they read. */
export async function runDriver(
  context: BuildContext,
  command: string[],
  { isTracked, sources, link, linkables = [] }: DriverWork,
): Promise<Made> {
  const { tools, tracker } = context;
  if (!isTracked) return { ...(await attempt(tools, command)), readings: [UNKNOWN_READING] };

  const [report, startedAt] = [`${tools.workspace.newPath()}.d`, Date.now()];
  const preprocessed = sources.filter(({ source }) => hasRule(source));
  const compiling = [...command, ...(preprocessed.length > 0 ? ['-MD', ...RULES_TO_STDOUT] : [])];
  const linking = link ? ['-Xlinker', dependencyOption(report)] : [];
  let result = await attempt(tools, [...compiling, ...linking]);
  if (!result.ok && result.wasRejected && link && !(await reportsInputs(tools, link)))
    result = await attempt(tools, compiling);

  const rules = tracker.parseRules(result.rules);
  // A compiler that misses a header prints no rule, and `--watch` must see the others be saved.
  if (
    tracker.isWatching &&
    !result.ok &&
    result.wasRejected &&
    rules.length < preprocessed.length
  ) {
    for (const unit of preprocessed) {
      const { stdout } = await tools.run([
        ...unit.command(),
        '-w',
        '-M',
        '-MG',
        ...RULES_TO_STDOUT,
      ]);
      rules.push(...tracker.parseRules(stdout.text()));
    }
  }
  const readings = sources.map(({ source, recipe }): Reading =>
    recipe ? tracker.compiledByRules(recipe.compile, source, rules, startedAt) : UNKNOWN_READING,
  );
  if (link) readings.push(tracker.linked(link, linkables, report, startedAt));
  return { ...result, readings };
}

/** A linker from before 2020 refuses the option, and so the whole link. */
function reportsInputs(tools: Tools, link: string[]): Promise<boolean> {
  const [linker = ''] = link;
  const choice = link.filter((word) => word.startsWith('-fuse-ld='));
  return tools.cache.remember(['reports inputs', linker, choice], async () => {
    const asked = [linker, ...choice, dependencyOption(tools.workspace.newPath()), '--version'];
    return { value: succeeded(await tools.run(asked)), watched: null };
  });
}
