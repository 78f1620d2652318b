import { Cancelled } from '../../model/errors.ts';
import { memo } from '../../model/collections.ts';
import type { Profile } from '../../model/profile.ts';
import type { Report } from '../../model/report.ts';
import type { Result } from '../../model/result.ts';
import type { Settings } from '../../model/settings.ts';
import { withEngine, type EngineOptions } from '../../run/engine.ts';
import { planRun } from '../../plan/plan.ts';
import { isSkipped } from '../../plan/job.ts';
import { runTests } from '../../run/run.ts';
import { withBuiltCase, type BuiltCase } from '../../run/single-job.ts';
import { buildSampler } from './build-sampler.ts';
import { runSampled, type SampledRun } from './sampler.ts';
import { symbolize } from '../stacks/symbols.ts';

/** No profile where the emulator failed. */
export interface Profiled {
  report: Report;
  profile?: Profile;
}

/** Sampling slows a case down, so one that ends in time gets this many times its timeout. */
const SLOWDOWN = 3;
const FEW_SAMPLES = 100;
const CUT = '[cut]';

/** Judges the case by an ordinary run, then samples a second one. */
export function profileCase(settings: Settings, given: EngineOptions): Promise<Profiled> {
  // The case is planned more than once, and each warning is worth one line.
  const warned = new Map<string, void>();
  const surroundings = {
    ...given,
    warn: (text: string) => memo(warned, text, () => given.warn?.(text)),
  };
  const judgeAndSample = async (built: BuiltCase): Promise<Profiled> => {
    const { workspace, launch } = built;
    const once = { ...settings, changed: false, retries: 0, repeat: 1, update: false };
    const report = await runTests(once, { ...surroundings, reporter: () => {} });
    if (!report || workspace.isCancelled) throw new Cancelled();
    const [result] = report.results;
    if (!result || result.status === 'error') return { report };
    const timeoutMs = launch.timeoutMs * (hasHung(result) ? 1 : SLOWDOWN);
    const profile = await profileOf(
      built,
      result,
      await runSampled(workspace, { ...launch, timeoutMs }),
    );
    if (workspace.isCancelled) throw new Cancelled();
    return { report, profile };
  };
  return withEngine(settings, surroundings, async (engine) => {
    const [job] = (await planRun(engine)).jobs;
    const sampler =
      job && !isSkipped(job) ? [await buildSampler(engine.toolRunner, job.toolchain)] : [];
    const sources = [...settings.sources, ...sampler];
    return withBuiltCase({ ...settings, sources }, judgeAndSample, surroundings);
  });
}

const hasHung = ({ exitCode, signal }: Result): boolean => exitCode === null && signal === null;

async function profileOf(
  { workspace, launch, root }: BuiltCase,
  result: Result,
  run: SampledRun,
): Promise<Profile> {
  const { recording, trouble } = run;
  const everyFrame = recording.stacks.flatMap(({ frames }) => frames);
  const { framesOf, lack } = await symbolize(
    workspace,
    { program: launch.program, root },
    everyFrame,
  );
  // Stacks that differ only in their addresses become one.
  const stacks: string[][] = [];
  const known = new Map<string, number>();
  const indexes = recording.stacks.map(({ frames, isCut }) => {
    const names = frames.flatMap(framesOf).map((frame) => frame.function ?? '??');
    if (isCut) names.push(CUT);
    return memo(known, names.join('\n'), () => stacks.push(names.toReversed()) - 1);
  });
  const samples = recording.samples.map((sample) => ({
    ...sample,
    stack: indexes[sample.stack] ?? 0,
  }));
  const notes = [
    result.status !== 'pass' && `the case did not pass: ${result.status}, ${result.message}`,
    otherEnding(result, run),
    trouble && `sampling ended early: ${trouble}`,
    samples.length < FEW_SAMPLES &&
      'too few samples to trust: keep the case busy for half a second or more, with SIGPROF left alone',
    lack && `no inlined functions or C++ names: ${lack}`,
  ].filter((note) => typeof note === 'string');
  const { case: id, tuple, variant } = result;
  const durationMs = Math.round(run.durationMs);
  return { version: 1, case: id, tuple, variant, durationMs, notes, stacks, samples };
}

function otherEnding(result: Result, { ending }: SampledRun): string | undefined {
  const { exitCode, signal } = result;
  const unlike = (isSame: boolean, how: string): string | undefined =>
    isSame ? undefined : `the sampled run ${how}, unlike the ordinary one`;
  if (ending.kind === 'timed-out') return unlike(hasHung(result), 'timed out');
  if (ending.kind === 'signalled')
    return unlike(ending.signal === signal, `was killed by ${ending.signal}`);
  if (ending.kind !== 'exited') return unlike(false, 'did not start');
  // The runtime leaves with 255 for a value that does not fit an exit status.
  const status = exitCode && (exitCode >>> 0 > 255 ? 255 : exitCode);
  return unlike(ending.code === status, `exited with status ${ending.code}`);
}
