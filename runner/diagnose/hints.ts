import { isFile } from '../host/files/files.ts';
import type { BuildFailure, Outcome } from '../model/outcome.ts';
import type { Test } from '../model/test.ts';
import { errorsIn } from '../model/text/build-messages.ts';
import type { Tuple } from '../model/tuple.ts';
import { crossPackage } from '../toolchain/install/needs.ts';

const undefinedSymbol = (symbol: string): RegExp =>
  new RegExp(`undefined (?:symbol:? |reference to )[\`']?${symbol}\\b(\\(\\))?`);

const LIBC_HEADER =
  /\b(?:stdio|stdlib|string|math|assert|errno|unistd|pthread|ctype|time|signal|setjmp)\.h'?:? (?:file not found|No such)/;
const LIBC_FUNCTION = undefinedSymbol('(?:printf|puts|putchar|malloc|free|strlen|strcmp|exit)');
const USE_HOSTED = 'pass --hosted, or add "// kit: hosted"';

const errorLines = (diagnostics: string): string =>
  errorsIn(diagnostics)
    .map(({ line }) => line)
    .join('\n');

/** Returns the build failure's summary, or a clearer one if the entry point is missing. */
export function summarizeBuild(
  { mode, project }: Test,
  { summary, diagnostics }: BuildFailure,
): string {
  if (project) return summary;
  const errors = errorLines(diagnostics);
  if (mode === 'freestanding' && undefinedSymbol('test_main').test(errors)) {
    return `the case defines no test_main; if it has main, ${USE_HOSTED}`;
  }
  if (mode === 'hosted' && undefinedSymbol('main').test(errors)) {
    return 'a hosted case must define main; if it has test_main, drop --hosted or "// kit: hosted"';
  }
  return summary;
}

/** Suggests a fix to the user, if the outcome points to a common mistake. */
export function hintFor(
  { mode, invocation, expectation, project }: Test,
  tuple: Tuple,
  outcome: Outcome,
): string | undefined {
  if (project && outcome.kind === 'not-built') return projectBuildHint(tuple, outcome);
  if (project && outcome.kind === 'timed-out')
    return 'a test can take ten times as long under emulation; to allow for that, pass --timeout-factor 10';
  if (outcome.kind === 'not-built') {
    const errors = errorLines(outcome.diagnostics);
    const says = (pattern: RegExp): boolean => pattern.test(errors);
    if (mode === 'freestanding' && (says(LIBC_HEADER) || says(LIBC_FUNCTION))) {
      return `a freestanding case has no C library; to use one, ${USE_HOSTED}`;
    }
    if (
      says(/-lstdc\+\+|'(?:c[a-z]+|vector|string|iostream|memory|algorithm|thread)' file not found/)
    ) {
      return mode === 'hosted'
        ? `"kit-rt setup --tuple ${tuple.name}" installs the C++ library`
        : `a freestanding case has no C++ library; to use one, ${USE_HOSTED}`;
    }
    if (says(/\bcc1plus\b/))
      return `this GCC has no C++ compiler; install ${crossPackage('g++', tuple)}`;
    const noHelpers = tuple.lacks['libgcc'];
    return noHelpers && says(undefinedSymbol('__\\w+[sdt][if]\\d?'))
      ? `a compiler helper routine is missing: ${noHelpers}`
      : undefined;
  }
  if (outcome.kind === 'signalled' && outcome.signal === 'SIGILL') {
    const { cpu } = invocation;
    const which = cpu === undefined ? "qemu's default CPU" : `the CPU ${cpu}`;
    return `unless this is a deliberate trap, ${which} may lack the instruction; choose another with --cpu ("${tuple.emulator[0] ?? 'qemu'} -cpu help" lists them)`;
  }
  if (outcome.kind === 'signalled' && outcome.signal === 'SIGKILL') {
    return 'unless the case sent that itself, the system killed it, most often for lack of memory';
  }
  if (
    outcome.kind === 'exited' &&
    outcome.code === 0 &&
    mode === 'freestanding' &&
    !expectation.ending
  ) {
    return 'a freestanding case passes by returning 42';
  }
  return undefined;
}

function projectBuildHint(tuple: Tuple, { summary, diagnostics, log }: BuildFailure): string {
  const header = /'([^']+)' file not found|error: (\S+): No such file/
    .exec(errorLines(diagnostics))
    ?.slice(1)
    .join('');
  const hidden = `the host's libraries are hidden from a build for ${tuple.name}`;
  let advice: string | undefined;
  if (header !== undefined && isFile(`/usr/include/${header}`))
    advice = `${hidden}; if ${header} needs none, pass --cflags=-idirafter/usr/include`;
  else if (/^Could NOT find |^Could not find a package configuration/.test(summary))
    advice = `${hidden}; build this one for it, and pass --define CMAKE_PREFIX_PATH=/its/folder`;
  else if (/^Dependency "[^"]+" not found/.test(summary))
    advice = `${hidden}; build this one for it, and pass --define pkg_config_path=/its/lib/pkgconfig`;
  return advice ? `${advice}. The full log is ${log}` : `the full log is ${log}`;
}
