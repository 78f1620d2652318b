// Questions to a compiler driver about what it would do with some flags.
import { succeeded } from '../../host/process/child.ts';
import { errorsIn } from '../../model/text/build-messages.ts';
import type { Language } from '../../model/text/language.ts';
import { splitWords } from '../../model/text/words.ts';
import type { ToolRunner } from '../../toolchain/tool-runner.ts';
import type { Compiler } from '../../toolchain/toolchain.ts';

export interface DriverJobs {
  /** The commands that it would run, the link last. */
  jobs: string[][];
  /** The driver has no warning of its own, which running the jobs without it would lose. */
  isQuiet: boolean;
  configFiles: string[];
}

export interface SearchPath {
  /** Where it looks for headers, folders that are not there yet included. */
  headerFolders: string[];
  /** Where it looks for config files of its own accord. */
  configFolders: string[];
}

const MOST_TEXT = 4 * 2 ** 20;

const captured = (text: string, pattern: RegExp): string[] =>
  Array.from(text.matchAll(pattern), ([, value = '']) => value);

/** Asks with `-###`. Undefined if the driver refuses the arguments. */
export async function askForJobs(
  toolRunner: ToolRunner,
  compiler: Compiler,
  args: string[],
): Promise<DriverJobs | undefined> {
  const finished = await toolRunner.run([compiler.path, '-###', ...args], {
    stderrLimit: MOST_TEXT,
  });
  const text = finished.stderr.text();
  const lines = text.split('\n');
  const isJob = (line: string): boolean => /^ [^ (]/.test(line);
  const remarks = lines.filter((line) => !isJob(line)).join('\n');
  const hasError = errorsIn(remarks).some(({ severity }) => severity === 'error');
  if (!succeeded(finished) || hasError || !finished.stderr.isWhole) return undefined;
  return {
    jobs: lines.filter(isJob).map(splitWords),
    isQuiet: !/\bwarning: /.test(remarks),
    configFiles: captured(text, /^(?:Configuration file:|Reading specs from) (.*)$/gm),
  };
}

/** Asks with `-E -v`. Undefined if the compiler prints no list of folders. */
export async function askForSearchPath(
  toolRunner: ToolRunner,
  compiler: Compiler,
  language: Language,
  flags: string[],
): Promise<SearchPath | undefined> {
  const command = [compiler.path, ...flags, '-E', '-v', '-x', language, '/dev/null'];
  const text = (await toolRunner.run(command, { stderrLimit: MOST_TEXT })).stderr.text();
  const [listed] = captured(
    text,
    /^#include "\.\.\." search starts here:\n([^]*?)^End of search/gm,
  );
  if (listed === undefined) return undefined;
  return {
    headerFolders: [
      ...captured(listed, /^ (.*)$/gm),
      ...captured(text, /^ignoring (?:nonexistent|duplicate) directory "(.*)"$/gm),
    ],
    configFolders: captured(text, /^(?:InstalledDir|\w+ configuration file directory): (.*)$/gm),
  };
}

/** The linker that GCC's `collect2` would start, which `-###` does not show. */
export async function askForLinker(
  toolRunner: ToolRunner,
  compiler: Compiler,
  flags: string[],
): Promise<string> {
  return (await toolRunner.run([compiler.path, ...flags, '-print-prog-name=ld'])).stdout
    .text()
    .trim();
}
