// These functions ask a compiler driver what it would do with a set of flags.
import { succeeded } from '../../host/process/child.ts';
import { errorsIn } from '../../model/text/build-messages.ts';
import type { Language } from '../../model/text/language.ts';
import { splitWords } from '../../model/text/words.ts';
import type { ToolRunner } from '../../toolchain/tool-runner.ts';
import type { Compiler } from '../../toolchain/toolchain.ts';

export interface DriverJobs {
  /** The commands that the driver would run. The link is the last. */
  jobs: string[][];
  /** The driver itself printed no warning. Running its jobs directly would lose such a warning. */
  isQuiet: boolean;
  configFiles: string[];
  /** The name by which GCC says that it was started. */
  gccName: string | undefined;
}

export interface SearchPath {
  /** The folders that the compiler searches for headers, including any that do not exist yet. */
  headerFolders: string[];
  /** The folders that the driver searches for config files by default. */
  configFolders: string[];
}

const MOST_TEXT = 4 * 2 ** 20;

const captured = (text: string, pattern: RegExp): string[] =>
  Array.from(text.matchAll(pattern), ([, value = '']) => value);

/** Runs the driver with `-###`. Returns undefined if it rejects the arguments. */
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
    gccName: captured(text, /^COLLECT_GCC=(.*)$/gm)[0],
  };
}

/** Runs the compiler with `-E -v`. Returns undefined if it prints no list of folders. */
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
