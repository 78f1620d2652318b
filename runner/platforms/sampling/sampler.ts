import { constants } from 'node:os';
import { readBytes } from '../../host/files/files.ts';
import { now } from '../../host/process/clock.ts';
import type { ProcessEnding } from '../../host/process/ending.ts';
import type { Workspace } from '../../host/process/workspace.ts';
import { messageOf } from '../../model/errors.ts';
import { ProgramImage } from '../../unwind/program-image.ts';
import type { Launch } from '../executor.ts';
import { machineOf } from '../machines.ts';
import { startUnjudged } from '../start.ts';
import { hostThreads, interruptThread } from '../threads.ts';
import { Recording } from './recording.ts';
import { RecordReader, type StackRecord } from './records.ts';

const PERIOD_MS = 2;
/** A busy machine can delay a sample, but not for this many periods and a tenth of the run. */
const MOST_UNANSWERED = 100;

export interface SampledRun {
  recording: Recording;
  durationMs: number;
  ending: ProcessEnding;
  /** Why sampling stopped before the case did. */
  trouble: string | undefined;
}

/**
 * Runs a case that has the sampler linked in, and signals its running threads until it ends.
 * Sleeping threads use no time and are left alone, since a signal would cut their sleep short.
 */
export async function runSampled(workspace: Workspace, launch: Launch): Promise<SampledRun> {
  const program = new ProgramImage(readBytes(launch.program), machineOf(launch.tuple));
  const [recording, reader] = [new Recording(program), new RecordReader(program.executable.header)];
  const startedAt = now();
  let timer: NodeJS.Timeout | undefined;
  let trouble: string | undefined;
  /** The periods in which a thread was running: all of them, and those since the last sample. */
  const busy = { all: 0, unanswered: 0 };

  const startSampling = (first: StackRecord, pid: number): NodeJS.Timeout => {
    recording.begin(first);
    recording.idOf(pid);
    return setInterval(() => {
      const running = hostThreads(pid, [constants.signals.SIGPROF]).filter((one) => one.isRunning);
      for (const thread of running) interruptThread(thread);
      if (running.length === 0) return;
      busy.all++;
      busy.unanswered++;
    }, PERIOD_MS);
  };
  const onStdout = (chunk: Buffer): void => {
    busy.unanswered = 0;
    try {
      for (const record of trouble ? [] : reader.push(chunk)) {
        if (record.tid === 0) timer ??= startSampling(record, child.pid ?? 0);
        else recording.add(record, now() - startedAt);
      }
    } catch (error) {
      trouble = messageOf(error);
      clearInterval(timer);
    }
  };

  const options = { cwd: workspace.newFolder(), redirections: '9>&1 >/dev/null', onStdout };
  const child = startUnjudged(workspace, launch, {
    ...options,
    timeoutMs: launch.timeoutMs,
  });
  const { ending, durationMs } = await child.finished;
  clearInterval(timer);
  if (busy.unanswered > Math.max(MOST_UNANSWERED, busy.all / 10))
    trouble ??= `the last ${Math.round((100 * busy.unanswered) / busy.all)}% of the run has no samples. The case must leave SIGPROF and descriptor 9 alone`;
  return { recording, durationMs, ending, trouble };
}
