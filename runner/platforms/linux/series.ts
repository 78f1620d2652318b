// Runs small static programs in forks of one qemu, through toolchains/series/series.c.
import type { FinishedProcess } from '../../host/process/child.ts';
import { endingOf } from '../../host/process/ending.ts';
import { messageReader } from '../../host/process/messages.ts';
import type { Workspace } from '../../host/process/workspace.ts';
import { memo } from '../../model/collections.ts';
import { Cancelled } from '../../model/errors.ts';
import { KEPT_BYTES, StreamCapture } from '../../model/stream-capture.ts';
import {
  LONGEST_SERIES,
  NeedsOwnEmulator,
  type ExecuteOptions,
  type Executor,
  type Launch,
} from '../executor.ts';
import { executionOf, type Evidence } from '../interpret.ts';
import { emulatorFor } from '../start.ts';
import { readRecord } from '../status-record.ts';

/** What the loader says of each program. One of the last three comes last. */
const MESSAGES = [
  'stdout',
  'stderr',
  'record',
  'microseconds',
  'exited',
  'killed',
  'refused',
] as const;

/** SIGILL, SIGTRAP, SIGABRT, SIGFPE and SIGSEGV have these numbers on every tuple. */
const CRASH_SIGNALS = [4, 5, 6, 8, 11];

interface SeriesMember extends Pick<Evidence, 'stdout' | 'stderr' | 'durationMs'> {
  launch: Launch;
  options: ExecuteOptions;
  record?: Buffer;
  end: (ending: Evidence['ending'] | Error) => void;
}

function endingIn(
  kind: 'exited' | 'killed' | 'refused',
  number: number,
): Evidence['ending'] | Error {
  if (kind === 'exited') return { kind, code: number };
  const ending = kind === 'killed' && CRASH_SIGNALS.includes(number) ? endingOf(number) : undefined;
  return ending?.kind === 'signalled' ? ending : new NeedsOwnEmulator({ isLasting: true });
}

/** Gives the ending of a program that had none when its series ended. */
function cutShort({ ending }: FinishedProcess, wasRunning: boolean): Evidence['ending'] | Error {
  if (ending.kind === 'cancelled') return new Cancelled();
  if (ending.kind === 'timed-out' && wasRunning) return ending;
  return new NeedsOwnEmulator({ isLasting: wasRunning });
}

async function runSeries(
  workspace: Workspace,
  command: string[],
  members: SeriesMember[],
): Promise<void> {
  const [{ launch, options }] = members as [SeriesMember];
  let at = 0;
  const start = (): void => members[at]?.options.queue?.onStart?.();
  const onStdout = messageReader(MESSAGES, ({ kind, number, bytes }) => {
    const member = members[at];
    if (!member) return;
    if (kind === 'stdout' || kind === 'stderr') member[kind].push(Buffer.from(bytes));
    else if (kind === 'record') member.record = Buffer.from(bytes);
    else if (kind === 'microseconds') member.durationMs = number / 1000;
    else {
      member.end(endingIn(kind, number));
      at++;
      start();
    }
  });
  const finished = await workspace.withPath((folder) =>
    workspace.run([...command, ...members.map((one) => one.launch.program)], {
      newFolder: folder,
      cwd: folder,
      env: {},
      isSealed: true,
      timeoutMs: launch.timeoutMs,
      limitsSilence: true,
      sharedCores: options.queue?.sharedCores,
      isLive: false,
      onStart: start,
      onStdout,
    }),
  );
  for (const [index, member] of members.slice(at).entries()) {
    member.durationMs = launch.timeoutMs;
    member.end(cutShort(finished, index === 0));
  }
}

/** Gives a `run` that gathers programs into series. `loader` is series.c, built for the tuple. */
export function runInSeries(loader: string): Executor['run'] {
  /** The series that have yet to start, by all that their members must have in common. */
  const gathering = new Map<string, { members: SeriesMember[]; start: () => Promise<void> }>();
  let underWay = 0;
  let cores = 1;

  function close(key: string): void {
    const series = gathering.get(key);
    gathering.delete(key);
    underWay++;
    void series?.start().then(() => {
      underWay--;
      setImmediate(feedIdleCores);
    });
  }

  /** A series that is not full starts only if a core would otherwise have no work. */
  function feedIdleCores(): void {
    for (const key of gathering.keys()) if (underWay < cores) close(key);
  }

  function join(workspace: Workspace, member: SeriesMember): void {
    const { executor, cpu, timeoutMs } = member.launch;
    const sharedCores = member.options.queue?.sharedCores;
    const command = [...emulatorFor(executor, cpu), loader];
    const key = [...command, timeoutMs, sharedCores].join('\0');
    cores = sharedCores ?? cores;
    const { members } = memo(gathering, key, () => {
      const first: SeriesMember[] = [];
      setImmediate(feedIdleCores);
      return { members: first, start: () => runSeries(workspace, command, first) };
    });
    if (members.push(member) === LONGEST_SERIES) close(key);
  }

  return (workspace, launch, options) =>
    new Promise((resolve, reject) => {
      const { reportsStatus, isHosted, stdoutLimit = KEPT_BYTES } = options;
      const member: SeriesMember = {
        launch,
        options,
        stdout: new StreamCapture(stdoutLimit, KEPT_BYTES),
        stderr: new StreamCapture(KEPT_BYTES, KEPT_BYTES),
        durationMs: 0,
        end(ending) {
          if (ending instanceof Error) return reject(ending);
          const { stdout, stderr, durationMs } = member;
          const { timeoutMs } = launch;
          resolve(
            executionOf({
              ending,
              stdout,
              stderr,
              durationMs,
              ...readRecord(launch, options, member.record),
              reportsStatus,
              isHosted,
              timeoutMs,
            }),
          );
        },
      };
      join(workspace, member);
    });
}
