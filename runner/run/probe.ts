import { RuntimeBuildError } from '../build/runtime.ts';
import { digestOf, stampOf } from '../host/cache/digest.ts';
import { packagePath } from '../host/package.ts';
import type { BuildFailure } from '../model/outcome.ts';
import type { Sanitizer } from '../model/sanitizer.ts';
import type { ProgramSources, Test } from '../model/test.ts';
import { firstError } from '../model/text/build-messages.ts';
import type { Executor } from '../platforms/executor.ts';
import type { ProbeFault } from '../toolchain/chooser.ts';
import { executorFor } from '../toolchain/executors.ts';
import type { Toolchain } from '../toolchain/toolchain.ts';
import type { Engine } from './engine.ts';
import { evaluate, type Evaluation } from './evaluate/evaluate.ts';

const PROBES = { freestanding: 'toolchains/probe.c', hosted: 'toolchains/probe-hosted.c' };
const PROBE_TIMEOUT_MS = 10_000;
/** AddressSanitizer alone takes seconds to start under qemu 7.2. */
const SANITIZED_TIMEOUT_MS = 60_000;

/** A tiny test of the tools themselves. */
interface ProbeTest {
  sources: ProgramSources;
  timeoutMs: number;
  /** Says what is wrong with how the built program ran, if anything is. */
  faultOf: (evaluation: Evaluation) => string | undefined;
}

const mustPass = (file: string): ProbeTest => ({
  sources: { files: [packagePath(file)], cflags: [], ldflags: [] },
  timeoutMs: PROBE_TIMEOUT_MS,
  faultOf: ({ result }) => (result.status === 'pass' ? undefined : result.message),
});

/** Checks that a toolchain builds a program that runs, and returns the fault if it does not. */
export const probe = (
  engine: Engine,
  toolchain: Toolchain,
  executor: Executor,
): Promise<ProbeFault | undefined> =>
  runProbe(engine, toolchain, executor, mustPass(PROBES[toolchain.mode]));

/** Checks that a case can use the runtime's headers. A run does not need that, so it never asks. */
export async function probeHeaders(
  engine: Engine,
  toolchain: Toolchain,
): Promise<ProbeFault | undefined> {
  const probeTest = mustPass('toolchains/probe-headers.c');
  const executor = await executorFor(engine.toolRunner, toolchain, probeTest.sources);
  return runProbe(engine, toolchain, executor, probeTest);
}

/** Checks that a sanitizer catches a planted fault, and returns the reason if it does not. */
export async function probeSanitizer(
  engine: Engine,
  sanitizer: Sanitizer,
  toolchain: Toolchain,
): Promise<string | undefined> {
  const sources = {
    files: [packagePath('toolchains/probe-sanitizers.c')],
    cflags: [sanitizer, toolchain.mode].map((name) => `-DPROBE_${name.toUpperCase()}`),
    ldflags: [],
    isDynamic: sanitizer === 'address',
    sanitizers: [sanitizer],
  };
  const executor = await executorFor(engine.toolRunner, toolchain, sources);
  const fault = await runProbe(engine, toolchain, executor, {
    sources,
    timeoutMs: SANITIZED_TIMEOUT_MS,
    faultOf({ finding, result: { stderr = '', exitCode, status, message } }) {
      if (finding) return undefined;
      if (status !== 'error' && exitCode !== null && stderr === '')
        return 'a planted fault went unnoticed, so the compiler does not add the checks';
      if (stderr.includes('execve failed'))
        return 'its runtime starts the program again without address randomization, which qemu-user cannot do';
      const said = stderr
        .trim()
        .split('\n', 1)[0]
        ?.replace(/^==\d+==/, '');
      return `its runtime does not start under this emulator (${said || message})`;
    },
  });
  return fault?.stage === 'build'
    ? `a program does not build with it (${fault.reason})`
    : fault?.reason;
}

/** A small compiler may not mark its errors as such, and then its first lines are all there is. */
function causeOf({ summary, diagnostics }: BuildFailure): string {
  if (firstError(diagnostics)) return summary;
  return [summary, ...diagnostics.split('\n').filter(Boolean).slice(0, 2)].join('\n');
}

/** A probe that goes well is not run again until a tool or an input file changes. */
async function runProbe(
  engine: Engine,
  toolchain: Toolchain,
  executor: Executor,
  { sources, timeoutMs, faultOf }: ProbeTest,
): Promise<ProbeFault | undefined> {
  const { builder, cache, settings } = engine;
  const { tuple, mode } = toolchain;
  // Using the run's own level lets the tests reuse the compiler driver's answers for the probe.
  const opt = settings.opts[0] ?? '0';
  const test: Test = {
    id: 'probe',
    file: sources.files[0] ?? '',
    isBundled: true,
    mode,
    tags: [],
    skip: undefined,
    sources,
    invocation: { args: [], env: [], timeoutMs },
    expectation: {},
  };
  const build = await builder.plan({ toolchain, opt, ...sources });
  const { emulator } = executor;
  const passKey =
    build.cacheKey && digestOf('probe', build.cacheKey, emulator, stampOf(emulator[0] ?? ''));
  if (passKey && cache.get(passKey)) return undefined;

  const variant = {
    tuple,
    name: `O${opt}`,
    opt,
    cc: undefined,
    ccLabel: undefined,
    cpu: undefined,
  };
  const key = { case: test.id, tuple: tuple.name, variant: variant.name };
  try {
    const job = {
      key,
      found: { ...test, rules: [] },
      variant,
      selectorWords: new Set<string>(),
      test,
      toolchain,
      build,
      executor,
    };
    const evaluation = await evaluate(engine, job, { isVerdictOnly: true });
    const { buildFailure } = evaluation;
    if (buildFailure) return { stage: 'build', reason: causeOf(buildFailure) };
    const reason = faultOf(evaluation);
    if (reason !== undefined) return { stage: 'run', reason };
    if (passKey) cache.put(passKey, true);
    return undefined;
  } catch (error) {
    if (error instanceof RuntimeBuildError) return { stage: 'build', reason: error.message };
    throw error;
  }
}
