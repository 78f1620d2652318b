import type { Workspace } from '../../host/process/workspace.ts';
import { memo } from '../../model/collections.ts';
import type { Profile } from '../../model/profile.ts';
import type { Result } from '../../model/result.ts';
import type { Launch } from '../../platforms/executor.ts';
import { runSampled, type SampledRun } from '../../platforms/sampling/sampler.ts';
import { symbolize } from '../stacks/symbols.ts';

/** Sampling slows a case down, so its timeout is multiplied by this, unless it hung anyway. */
const SLOWDOWN = 3;
const FEW_SAMPLES = 100;
const CUT = '[cut]';

const hasHung = ({ exitCode, signal }: Result): boolean => exitCode === null && signal === null;

/**
 * Samples a run of a program that has the sampler linked in. `result` comes from an ordinary run of
 * the same test, and the profile notes where the two runs differ.
 */
export async function takeProfile(
  workspace: Workspace,
  launch: Launch,
  result: Result,
  root: string,
): Promise<Profile> {
  const timeoutMs = launch.timeoutMs * (hasHung(result) ? 1 : SLOWDOWN);
  const run = await runSampled(workspace, { ...launch, timeoutMs });
  const { recording, trouble } = run;
  const everyFrame = recording.stacks.flatMap(({ frames }) => frames);
  const { framesOf, whyNoDetail } = await symbolize(
    workspace,
    { program: launch.program, root },
    everyFrame,
  );
  // Stacks with the same function names are merged, even if their addresses differ.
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
    whyNoDetail && `no inlined functions or C++ names: ${whyNoDetail}`,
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
  // The runtime exits with 255 when the code does not fit in an exit status.
  const status = exitCode && (exitCode >>> 0 > 255 ? 255 : exitCode);
  return unlike(ending.code === status, `exited with status ${ending.code}`);
}
