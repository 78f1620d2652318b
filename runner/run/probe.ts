import { RuntimeBuildError } from '../build/runtime.ts';
import { digestOf, stampOf } from '../host/cache/digest.ts';
import { packagePath } from '../host/package.ts';
import { judgeEnding } from '../judge/ending.ts';
import type { BuildFailure } from '../model/outcome.ts';
import type { Verdict } from '../model/result.ts';
import type { Sanitizer } from '../model/sanitizer.ts';
import type { ProgramSources } from '../model/test.ts';
import { firstError } from '../model/text/build-messages.ts';
import type { Execution, Executor } from '../platforms/executor.ts';
import type { SourceContext } from '../sources/context.ts';
import type { ProbeFault } from '../toolchain/chooser.ts';
import { executorFor } from '../toolchain/executors.ts';
import type { Toolchain } from '../toolchain/toolchain.ts';
import { withProgram } from './evaluate/with-program.ts';

const PROBES = { freestanding: 'toolchains/probe.c', hosted: 'toolchains/probe-hosted.c' };
const PROBE_TIMEOUT_MS = 10_000;
/** AddressSanitizer alone takes seconds to start under qemu 7.2. */
const SANITIZED_TIMEOUT_MS = 60_000;

/** A tiny test of the tools themselves. */
interface ProbeTest {
  sources: ProgramSources;
  timeoutMs: number;
  /** Says what is wrong with how the built program ran, if anything is. */
  faultOf: (run: Execution, verdict: Verdict) => string | undefined;
}

const mustPass = (file: string): ProbeTest => ({
  sources: { files: [packagePath(file)], cflags: [], ldflags: [] },
  timeoutMs: PROBE_TIMEOUT_MS,
  faultOf: (_, { status, message }) => (status === 'pass' ? undefined : message),
});

/** Checks that a toolchain builds a program that runs, and returns the fault if it does not. */
export const probe = (
  context: SourceContext,
  toolchain: Toolchain,
  executor: Executor,
): Promise<ProbeFault | undefined> =>
  runProbe(context, toolchain, executor, mustPass(PROBES[toolchain.mode]));

/** Checks that a case can use the runtime's headers. A run does not need that, so it never asks. */
export async function probeHeaders(
  context: SourceContext,
  toolchain: Toolchain,
): Promise<ProbeFault | undefined> {
  const probeTest = mustPass('toolchains/probe-headers.c');
  const executor = await executorFor(context.toolRunner, toolchain, probeTest.sources);
  return runProbe(context, toolchain, executor, probeTest);
}

/** Checks that a sanitizer catches a planted fault, and returns the reason if it does not. */
export async function probeSanitizer(
  context: SourceContext,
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
  const executor = await executorFor(context.toolRunner, toolchain, sources);
  const fault = await runProbe(context, toolchain, executor, {
    sources,
    timeoutMs: SANITIZED_TIMEOUT_MS,
    faultOf({ finding, outcome, stderr: stream }, { message }) {
      const stderr = stream.text();
      if (finding) return undefined;
      if (outcome.kind === 'exited' && stderr === '')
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
  context: SourceContext,
  toolchain: Toolchain,
  executor: Executor,
  { sources, timeoutMs, faultOf }: ProbeTest,
): Promise<ProbeFault | undefined> {
  const { builder, cache, settings, workspace } = context;
  const { tuple, mode } = toolchain;
  // Using the run's own level lets the tests reuse the compiler driver's answers for the probe.
  const opt = settings.opts[0] ?? '0';
  const build = await builder.plan({ toolchain, opt, ...sources });
  const { emulator } = executor;
  const passKey =
    build.cacheKey && digestOf('probe', build.cacheKey, emulator, stampOf(emulator[0] ?? ''));
  if (passKey && cache.get(passKey)) return undefined;

  try {
    await build.prepare();
    return await withProgram(
      context,
      build,
      async (built, folder): Promise<ProbeFault | undefined> => {
        if (built.kind === 'not-built') return { stage: 'build', reason: causeOf(built) };
        const launch = { executor, tuple, program: built.file, args: [], env: [], timeoutMs };
        const options = {
          folder: `${folder}/.run`,
          reportsStatus: built.reportsStatus,
          isHosted: mode === 'hosted',
        };
        const run = await executor.run(workspace, launch, options);
        const reason = faultOf(run, judgeEnding(run.outcome, undefined, mode));
        if (reason !== undefined) return { stage: 'run', reason };
        if (passKey) cache.put(passKey, true);
        return undefined;
      },
    );
  } catch (error) {
    if (error instanceof RuntimeBuildError) return { stage: 'build', reason: error.message };
    throw error;
  }
}
