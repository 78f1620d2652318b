import { RuntimeBuildError } from '../../build/runtime.ts';
import type { Executor } from '../../execute/executor.ts';
import { digestOf, stampOf } from '../../host/cache/digest.ts';
import { packagePath } from '../../host/package.ts';
import type { Test } from '../../model/test.ts';
import type { Mode } from '../../model/tuple.ts';
import type { ProbeFault } from '../../toolchain/chooser.ts';
import type { Toolchain } from '../../toolchain/toolchain.ts';
import type { Engine } from '../engine.ts';
import { evaluate } from './evaluate.ts';

const PROBES = { freestanding: 'toolchains/probe.c', hosted: 'toolchains/probe-hosted.c' };
const PROBE_TIMEOUT_MS = 10_000;

function probeTestOf(mode: Mode): Test {
  const file = packagePath(PROBES[mode]);
  return {
    id: 'probe',
    file,
    isBundled: true,
    mode,
    tags: [],
    skip: undefined,
    sources: { files: [file], cflags: [], ldflags: [] },
    invocation: { args: [], env: [], timeoutMs: PROBE_TIMEOUT_MS },
    expectation: {},
  };
}

/**
 * Checks that a toolchain works by building and running a tiny test, and returns the fault if it
 * does not. A pass is cached until a tool or an input file changes.
 */
export async function probe(
  engine: Engine,
  toolchain: Toolchain,
  executor: Executor,
): Promise<ProbeFault | undefined> {
  const { builder, cache, settings } = engine;
  const { tuple, mode } = toolchain;
  // Using the run's own level lets the tests reuse the compiler driver's answers for the probe.
  const opt = settings.opts[0] ?? '0';
  const test = probeTestOf(mode);
  const build = await builder.plan({ toolchain, opt, ...test.sources });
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
    const { result, buildFailure } = await evaluate(engine, job, { isVerdictOnly: true });
    if (buildFailure) return { stage: 'build', reason: buildFailure.summary };
    if (result.status !== 'pass') return { stage: 'run', reason: result.message };
    if (passKey) cache.put(passKey, true);
    return undefined;
  } catch (error) {
    if (error instanceof RuntimeBuildError) return { stage: 'build', reason: error.message };
    throw error;
  }
}
