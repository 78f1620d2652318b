import { requireStub, withSession } from '../emulate/stub/session.ts';
import { describeEnd, isSameSignal } from '../emulate/stub/signals.ts';
import { Cancelled } from '../model/errors.ts';
import { memo } from '../model/memo.ts';
import type { Profile } from '../model/profile.ts';
import type { Report } from '../model/report.ts';
import type { Result } from '../model/result.ts';
import type { Settings } from '../model/settings.ts';
import { prepare } from '../unwind/tasks.ts';
import { COMPLETED } from '../unwind/walk.ts';
import type { Surroundings } from './engine.ts';
import { runTests } from './run.ts';
import { withBuiltCase, type BuiltCase } from './single.ts';
import { machineOf } from './stacks/machines.ts';
import { Sampler, type Recording } from './stacks/sampler.ts';
import { symbolize } from './stacks/symbols.ts';

const MAX_FRAMES = 256;
const MAX_STACK_COPY = 256 << 10;
/** Sampling slows a case down, so one that ends in time gets this many times its timeout. */
const SLOWDOWN = 10;
const CUT = '[cut]';

/** Judges the case by an ordinary run, then samples a second one. No profile if the emulator failed. */
export function profileCase(
  settings: Settings,
  surroundings: Surroundings,
): Promise<{ report: Report; profile?: Profile }> {
  const work = async (built: BuiltCase): Promise<{ report: Report; profile?: Profile }> => {
    requireStub(built.launch);
    const once = { ...settings, changed: false, retries: 0, repeat: 1, update: false };
    const report = await runTests(once, { ...surroundings, reporter: () => {} });
    if (!report || surroundings.signal?.aborted) throw new Cancelled();
    const [result] = report.results;
    if (!result || result.status === 'error') return { report };
    const recording = await record(built, result);
    if (built.workspace.isCancelled) throw new Cancelled();
    return { report, profile: await profileOf(built, result, recording) };
  };
  return withBuiltCase(settings, work, surroundings);
}

const hasHung = ({ exitCode, signal }: Result): boolean => exitCode === null && signal === null;

function record({ workspace, launch }: BuiltCase, result: Result): Promise<Recording> {
  const { program, tuple, timeoutMs } = launch;
  const subject = {
    program,
    machine: machineOf(tuple),
    maxFrames: MAX_FRAMES,
    maxBytes: MAX_STACK_COPY,
  };
  // Otherwise the first sample would wait for the program to be read.
  prepare(subject);
  return withSession(workspace, launch, (session) =>
    new Sampler(session, subject).record(timeoutMs * (hasHung(result) ? 1 : SLOWDOWN)),
  );
}

async function profileOf(
  { workspace, launch, root }: BuiltCase,
  result: Result,
  recording: Recording,
): Promise<Profile> {
  const { walks, durationMs } = recording;
  const frames = walks.flatMap((walk) => walk.frames);
  const { framesOf, lack } = await symbolize(workspace, { program: launch.program, root }, frames);
  // Stacks that differ only in their addresses become one.
  const stacks: string[][] = [];
  const known = new Map<string, number>();
  const indexes = walks.map((walk) => {
    const names = walk.frames.flatMap(framesOf).map((frame) => frame.function ?? '??');
    if (walk.omitted > 0 || walk.stop !== COMPLETED) names.push(CUT);
    return memo(known, names.join('\n'), () => stacks.push(names.toReversed()) - 1);
  });
  const samples = recording.samples.map((sample) => ({
    ...sample,
    stack: indexes[sample.stack] ?? 0,
  }));
  const notes = [
    result.status !== 'pass' && `the case did not pass: ${result.status}, ${result.message}`,
    otherEnding(result, recording),
    samples.length < 100 &&
      'too few samples to trust: give the case more work, for half a second or more',
    lack && `no inlined functions or C++ names: ${lack}`,
  ].filter((note) => typeof note === 'string');
  const { case: id, tuple, variant } = result;
  return {
    version: 1,
    case: id,
    tuple,
    variant,
    durationMs: Math.round(durationMs),
    notes,
    stacks,
    samples,
  };
}

function otherEnding(result: Result, { ending }: Recording): string | undefined {
  if (ending.kind === 'lost') return `sampling ended early: ${ending.reason}`;
  if (ending.kind === 'timed-out')
    return hasHung(result) ? undefined : 'the sampled run timed out, unlike the ordinary one';
  const { exitCode, signal } = result;
  const isSame =
    ending.kind === 'killed'
      ? signal !== null && isSameSignal(ending.signal, signal)
      : exitCode !== null &&
        [exitCode & 0xff, exitCode === (exitCode & 0xff) ? exitCode : 255].includes(ending.code);
  return isSame ? undefined : `the sampled run ${describeEnd(ending)}, unlike the ordinary one`;
}
