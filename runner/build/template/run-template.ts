import { isFile, readText } from '../../host/files/files.ts';
import { inputsOf, UNKNOWN_INPUTS, type Inputs } from '../inputs/inputs.ts';
import { filesNamedBy, foldersNamedBy } from '../inputs/named.ts';
import type { BuildContext, TrackedResult } from '../method.ts';
import { runStep } from '../run-step.ts';
import { possibleHeaders } from './possible-headers.ts';

/** A tuple's own command with its placeholders filled in. `{depfile}` is `output` plus `.d`. */
export interface OwnCommand {
  command: string[];
  output: string;
  /** The files that the tuple's `tools` setting lists as the command's inputs. */
  listed: string[] | undefined;
}

export function runOwnCompile(
  context: BuildContext,
  own: OwnCommand,
  source: string,
): Promise<TrackedResult> {
  const { toolRunner, tracker } = context;
  return runOwn(context, own, (words, depfile, startedAt) => {
    const step = {
      words: words.slice(1).filter((word) => word !== source),
      folders: foldersNamedBy(words, toolRunner.snapshot),
      // The command may run GCC, so the extra checks for GCC apply.
      isGcc: true,
    };
    const rules = isFile(depfile)
      ? tracker.parseRules(readText(depfile))
      : [[source, ...possibleHeaders(toolRunner.snapshot, source, words, own.listed ?? [])]];
    return tracker.compiledByRules(step, source, rules, startedAt).inputs;
  });
}

export function runOwnLink(context: BuildContext, own: OwnCommand): Promise<TrackedResult> {
  const { toolRunner, tracker } = context;
  return runOwn(context, own, (words, depfile, startedAt) =>
    isFile(depfile)
      ? tracker.linked(words, [], depfile, startedAt).inputs
      : inputsOf({ files: filesNamedBy(words.slice(1), toolRunner.snapshot) }),
  );
}

/** The inputs are never certain: an unknown tool has passes and search folders that it does not report. */
async function runOwn(
  { toolRunner, tracker, limits }: BuildContext,
  { command, output }: OwnCommand,
  knownInputsOf: (words: string[], depfile: string, startedAt: number) => Inputs,
): Promise<TrackedResult> {
  const startedAt = Date.now();
  const result = await runStep(toolRunner, command, limits);
  if (!tracker.isOn) return { ...result, trackedSteps: [UNKNOWN_INPUTS] };
  const words = command.filter((word) => !word.includes(toolRunner.workspace.scratch));
  const inputs = knownInputsOf(words, `${output}.d`, startedAt);
  return { ...result, trackedSteps: [{ inputs, isCertain: false }] };
}
