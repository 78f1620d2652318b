import { writeFileSync } from 'node:fs';
import { sendSignal } from '../../host/process/child.ts';
import { Deadline, now } from '../../host/process/clock.ts';
import type { ProcessEnding } from '../../host/process/ending.ts';
import { encodeCommand, encodeRequest } from '../../host/process/messages.ts';
import type { Command } from '../../host/process/protocol.ts';
import { startAttached } from '../../host/process/spawn.ts';
import type { GuestRules, TracedGuest } from '../../host/process/tracer.ts';
import type { Workspace } from '../../host/process/workspace.ts';
import type { Culprit, Launch } from '../executor.ts';
import { harmlessSignatureOf, REQUESTS_TO_END } from './guests.ts';
import { findProgramOfOtherBuild, findStrayProgram } from './host-programs.ts';
import { catchHungGuest, readTracedEnding } from './traced-ending.ts';

export interface AttachedRun {
  ending: ProcessEnding;
  culprit: Culprit | undefined;
  hasStartedGuest: boolean;
  /** A program of the project's that it ran, though that is not for the tuple. */
  strayProgram: string | undefined;
  /** Why the programs that it started in turn could not be put under the emulator. */
  refusal: string | undefined;
}

/**
 * Runs a command that reads and writes kit-rt's own standard streams, as a wrapper must.
 * It has no time limit unless `hasDeadline` is set.
 */
export async function runOnOwnStreams(
  workspace: Workspace,
  launch: Launch,
  rules: GuestRules,
  projectFolders: string[],
  hasDeadline: boolean,
): Promise<AttachedRun> {
  const log = workspace.newPath();
  const coreBytes = launch.executor.coreLimit?.() ?? 0;
  const command: Command = {
    ...rules,
    words: [launch.program, ...launch.args],
    traceLog: log,
    guestCoreBytes: coreBytes,
    inheritsFrom: process.pid,
    logsLibraries: true,
    mayGoUntraced: true,
  };
  writeFileSync(`${log}.request`, encodeRequest('start', 0, encodeCommand(command)));
  const tracer = [workspace.supervisor.program, 'trace', `${log}.request`];
  const [startedAt, startDate] = [now(), Date.now()];
  const { pid, ended } = startAttached(tracer);
  let hang: Promise<TracedGuest | undefined> | undefined;
  const expire = (): void => {
    hang = catchHungGuest(log, coreBytes > 0).finally(() => pid && sendSignal(pid, 'SIGKILL'));
  };
  const deadline = hasDeadline ? new Deadline(launch.timeoutMs, expire) : undefined;
  await ended;
  deadline?.cancel();
  const hung = await hang;
  // A second run, for the stacks, needs time to reach the same crash.
  const timeoutMs = hasDeadline ? launch.timeoutMs : 10_000 + 3 * (now() - startedAt);
  const seen: ProcessEnding = hang
    ? { kind: 'timed-out' }
    : { kind: 'signalled', signal: 'SIGKILL' };
  const { ending, trace, culprit } = readTracedEnding(log, { ...launch, timeoutMs }, seen, hung);
  const wasToldToEnd = ending.kind === 'signalled' && REQUESTS_TO_END.includes(ending.signal);
  const signature = harmlessSignatureOf(launch.tuple, rules);
  const places = {
    signature,
    folders: projectFolders,
    allowed: [],
    startedAt: startDate,
  };
  const words = [...launch.args, ...launch.env.map((pair) => pair.join('='))];
  const strayProgram =
    findStrayProgram(trace.hostPrograms, places) ??
    findProgramOfOtherBuild(trace, signature, words);
  return {
    ending,
    culprit: wasToldToEnd ? undefined : culprit,
    strayProgram,
    hasStartedGuest: trace.guests.length > 0,
    refusal: trace.refusal,
  };
}
