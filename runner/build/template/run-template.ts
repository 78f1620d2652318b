import { isFile, readText } from '../../host/files/files.ts';
import { attempt } from '../run-step.ts';
import { UNKNOWN_READING, type Reading } from '../inputs/inputs.ts';
import { listedLibraries, possibleHeaders } from './listed-inputs.ts';
import { foldersNamedBy } from '../inputs/named.ts';
import type { BuildContext, Made } from '../method.ts';

/** One of a tuple's own commands, filled in. Its `{depfile}` is the output's name with `.d`. */
export interface OwnCommand {
  command: string[];
  output: string;
  /** The tuple's `tools`. */
  listed: string[] | undefined;
}

export function runOwnCompile(
  context: BuildContext,
  own: OwnCommand,
  source: string,
): Promise<Made> {
  const { tools, tracker } = context;
  return runOwn(context, own, (words, depfile, startedAt) => {
    const step = {
      words: words.slice(1).filter((word) => word !== source),
      folders: foldersNamedBy(words, tools.snapshot),
      // An own command may well run GCC.
      isGcc: true,
    };
    if (isFile(depfile))
      return tracker.compiledByRules(
        step,
        source,
        tracker.parseRules(readText(depfile)),
        startedAt,
      );
    const { headers, areListed } = possibleHeaders(tools.snapshot, source, words, own.listed ?? []);
    const { inputs, isCertain } = tracker.compiled(step, source, headers, startedAt);
    return { inputs, isCertain: isCertain && areListed && own.listed !== undefined };
  });
}

export function runOwnLink(context: BuildContext, own: OwnCommand): Promise<Made> {
  const { tools, tracker } = context;
  return runOwn(context, own, (words, depfile, startedAt) => {
    if (isFile(depfile)) return tracker.linked(words, [], depfile, startedAt);
    const reading = listedLibraries(tools.snapshot, tracker.libraries, words, own.listed ?? []);
    const isCertain = reading.isCertain && own.listed !== undefined;
    return tracker.ledger.confirm({ ...reading, isCertain }, startedAt);
  });
}

async function runOwn(
  { tools, tracker }: BuildContext,
  { command, output }: OwnCommand,
  readingOf: (words: string[], depfile: string, startedAt: number) => Reading,
): Promise<Made> {
  const startedAt = Date.now();
  const result = await attempt(tools, command);
  if (!tracker.isOn) return { ...result, readings: [UNKNOWN_READING] };
  const words = command.filter((word) => !word.includes(tools.workspace.scratch));
  const { inputs, isCertain } = readingOf(words, `${output}.d`, startedAt);
  // A response file can name further files, and folders that nothing reports.
  const hasResponseFile = words.some((word) => /(?:^|,)@/.test(word));
  return { ...result, readings: [{ inputs, isCertain: isCertain && !hasResponseFile }] };
}
