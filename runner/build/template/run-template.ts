import { isFile, readText } from '../../host/files/files.ts';
import { UNKNOWN_INPUTS, type TrackedInputs } from '../inputs/inputs.ts';
import { foldersNamedBy } from '../inputs/named.ts';
import type { BuildContext, TrackedResult } from '../method.ts';
import { runStep } from '../run-step.ts';
import { listedLibraries, possibleHeaders } from './listed-inputs.ts';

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
    if (isFile(depfile))
      return tracker.compiledByRules(
        step,
        source,
        tracker.parseRules(readText(depfile)),
        startedAt,
      );
    const { headers, areListed } = possibleHeaders(
      toolRunner.snapshot,
      source,
      words,
      own.listed ?? [],
    );
    const { inputs, isCertain } = tracker.compiled(step, source, headers, startedAt);
    return { inputs, isCertain: isCertain && areListed && own.listed !== undefined };
  });
}

export function runOwnLink(context: BuildContext, own: OwnCommand): Promise<TrackedResult> {
  const { toolRunner, tracker } = context;
  return runOwn(context, own, (words, depfile, startedAt) => {
    if (isFile(depfile)) return tracker.linked(words, [], depfile, startedAt);
    const tracked = listedLibraries(
      toolRunner.snapshot,
      tracker.libraries,
      words,
      own.listed ?? [],
    );
    const isCertain = tracked.isCertain && own.listed !== undefined;
    return tracker.ledger.confirm({ ...tracked, isCertain }, startedAt);
  });
}

async function runOwn(
  { toolRunner, tracker, limits }: BuildContext,
  { command, output }: OwnCommand,
  trackedInputsOf: (words: string[], depfile: string, startedAt: number) => TrackedInputs,
): Promise<TrackedResult> {
  const startedAt = Date.now();
  const result = await runStep(toolRunner, command, limits);
  if (!tracker.isOn) return { ...result, trackedSteps: [UNKNOWN_INPUTS] };
  const words = command.filter((word) => !word.includes(toolRunner.workspace.scratch));
  const { inputs, isCertain } = trackedInputsOf(words, `${output}.d`, startedAt);
  // A response file can name further files, and folders that nothing reports.
  const hasResponseFile = words.some((word) => /(?:^|,)@/.test(word));
  return { ...result, trackedSteps: [{ inputs, isCertain: isCertain && !hasResponseFile }] };
}
