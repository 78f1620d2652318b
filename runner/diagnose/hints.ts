import { crossPackage } from '../toolchain/install/needs.ts';
import { errorsIn } from '../model/text/build-messages.ts';
import type { Outcome } from '../model/outcome.ts';
import type { Selected } from '../plan/select.ts';

const lacks = (symbol: string): RegExp =>
  new RegExp(`undefined (?:symbol:? |reference to )[\`']?${symbol}\\b(\\(\\))?`);

const LIBC_HEADER =
  /\b(?:stdio|stdlib|string|math|assert|errno|unistd|pthread|ctype|time|signal|setjmp)\.h'?:? (?:file not found|No such)/;
const LIBC_FUNCTION = lacks('(?:printf|puts|putchar|malloc|free|strlen|strcmp|exit)');
const USE_HOSTED = 'pass --hosted, or add "// kit: hosted"';

const errorLines = (diagnostics: string): string =>
  errorsIn(diagnostics)
    .map(({ line }) => line)
    .join('\n');

/** A better first line for a build error that the tools word poorly. */
export function summarizeBuild({ mode }: Selected, diagnostics: string): string | undefined {
  const errors = errorLines(diagnostics);
  if (mode === 'freestanding' && lacks('test_main').test(errors)) {
    return `the case defines no test_main; if it has main, ${USE_HOSTED}`;
  }
  if (mode === 'hosted' && lacks('main').test(errors)) {
    return 'a hosted case must define main; if it has test_main, drop --hosted or "// kit: hosted"';
  }
  return undefined;
}

/** What the user might try, where the outcome suggests something. */
export function hintFor(
  { mode, variant, options }: Selected,
  outcome: Outcome,
): string | undefined {
  const { tuple } = variant;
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
    return noHelpers && says(lacks('__\\w+[sdt][if]\\d?'))
      ? `a compiler helper routine is missing: ${noHelpers}`
      : undefined;
  }
  if (outcome.kind === 'signalled' && outcome.signal === 'SIGILL') {
    const cpu = variant.cpu ?? options.cpu;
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
    !options.expect
  ) {
    return 'a freestanding case passes by returning 42';
  }
  return undefined;
}
