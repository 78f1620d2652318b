// Catch2's console does not name the tests that pass, or the one that is running. The judged run is
// left as the user gave it, and the program is started again to ask for those names.
import type { DeclaredTest } from '../model/framework-report.ts';
import type { AskProgram } from './framework-runs.ts';
import { outputLines } from './lines.ts';
import { fromXml } from './xml-lines.ts';

export type Catch2Version = 'catch2-v2' | 'catch2-v3';

/** Matches the options that make Catch2 run no tests. */
const NO_RUN = /^--(?:list-|help|libidentify)|^-[a-qs-z#]*[lth?][a-z#]*$/;
/** Matches the options that choose a reporter or a file. The group is a value in the same word. */
const REPORTING = /^(?:--reporter|--out|-[a-z#]*[ro])([=: ].*)?$/s;

export const runsNoTests = (args: string[]): boolean => args.some((arg) => NO_RUN.test(arg));

/** The files that `--out FILE` and `--reporter NAME::out=FILE` name. */
export const catch2OutputFiles = (args: string[]): string[] =>
  args.flatMap((arg, at) =>
    /^(?:--out|-o)$/.test(args[at - 1] ?? '')
      ? arg
      : (/(?:^(?:--out|-o)[=: ]|::out=)(.+?)(?:::|$)/s.exec(arg)?.[1] ?? []),
  );

export const choosesOwnReporting = (args: string[]): boolean =>
  args.some((arg) => REPORTING.test(arg));

function withoutOwnReporting(args: string[]): string[] {
  const takesNextWord = (arg = ''): boolean => REPORTING.test(arg) && !REPORTING.exec(arg)?.[1];
  return args.filter((arg, at) => !REPORTING.test(arg) && !takesNextWord(args[at - 1]));
}

function* namesOnlyListing(lines: Iterable<string>): Generator<DeclaredTest> {
  for (const text of lines) {
    const [, name, file = '', line] = /^(.*)\t@(.*):(\d+)$/.exec(text) ?? [];
    if (name)
      yield { name: name.replace(/^"(#.*)"$/, '$1'), location: { file, line: Number(line) } };
  }
}

function* xmlListing(lines: Iterable<string>): Generator<DeclaredTest> {
  let [name, file] = ['', ''];
  for (const text of lines) {
    const [, element, content = ''] = /^ *<(Name|File|Line)>(.*)<\/\1>$/.exec(text) ?? [];
    if (element === 'Name') name = fromXml(content);
    if (element === 'File') file = fromXml(content);
    if (element === 'Line' && /^\d+$/.test(content))
      yield { name, location: { file, line: Number(content) } };
  }
}

/** Lists the tests that these arguments select, in the order in which they run. */
export async function listCatch2Tests(
  ask: AskProgram,
  version: Catch2Version,
  args: string[],
): Promise<DeclaredTest[]> {
  const [options, parse] =
    version === 'catch2-v2'
      ? [['--list-test-names-only', '--verbosity', 'high'], namesOnlyListing]
      : [['--list-tests', '--reporter', 'xml'], xmlListing];
  const { stdout } = await ask([...withoutOwnReporting(args), ...options], 'listing');
  return stdout.isWhole ? [...parse(outputLines(stdout.bytes()))] : [];
}

/**
 * Runs the tests again with a reporter that announces each, and returns the one that exits. The
 * answer is `unknown` if that run was stopped before its tests had ended.
 */
export async function findExitingCatch2Test(
  ask: AskProgram,
  args: string[],
): Promise<DeclaredTest | 'unknown' | undefined> {
  // A crash is accepted, as version 2's XML reporter can crash while the program exits.
  const again = [...withoutOwnReporting(args), '--reporter', 'xml'];
  const { stdout, wasStopped } = await ask(again, 'rerun');
  if (wasStopped) return stdout.bytes().includes('<OverallResultsCases ') ? undefined : 'unknown';
  let running: DeclaredTest | undefined;
  for (const text of outputLines(stdout.bytes())) {
    const [, name, file = '', line] =
      /<TestCase name="([^"]*)".* filename="([^"]*)" line="(\d+)"/.exec(text) ?? [];
    if (name)
      running = { name: fromXml(name), location: { file: fromXml(file), line: Number(line) } };
    // Elements can be closed by destructors at exit, but only a test that ends gets a result.
    else if (text.includes('<OverallResult ') || text.includes('<OverallResultsCases '))
      running = undefined;
  }
  return running;
}
