import { readBytes } from '../../host/files/files.ts';
import type { FinishedProcess } from '../../host/process/child.ts';
import { now, within } from '../../host/process/clock.ts';
import type { Workspace } from '../../host/process/workspace.ts';
import { Cancelled } from '../../model/errors.ts';
import type { Outcome } from '../../model/outcome.ts';
import { StreamCapture } from '../../model/stream-capture.ts';
import { copyData } from '../copy-data.ts';
import type { ExecuteOptions, Execution, Launch } from '../executor.ts';
import { executionOf, notRun } from '../interpret.ts';
import { parseStatusRecord } from '../status-record.ts';
import { servedCommand } from './emulator-command.ts';
import { readFirmware, UnfitFirmware, type Firmware } from './firmware.ts';
import type { BoardFault, Inspection } from './processors/processor.ts';
import { BoardSession, type BoardEvent } from './session.ts';
import { saveStackCopy } from './stack-copy.ts';
import { BoardStub, EmulatorEnded } from './stub.ts';

/** How long qemu may take to start, or to stop a machine. Neither counts against the program. */
const ANSWER_MS = 30_000;

export type BoardEnding =
  | Extract<BoardEvent, { kind: 'exited' | 'crashed' }>
  | { kind: 'hung'; inspection: Inspection }
  | { kind: 'not-run'; outcome: Outcome };

const failure = (what: string): BoardEnding => ({ kind: 'not-run', outcome: notRun(what) });

/** Lets the program run, and serves it, until it ends or its time is up. */
async function drive(
  stub: BoardStub,
  session: BoardSession,
  timeoutMs: number,
): Promise<BoardEnding> {
  const dueAt = now() + timeoutMs;
  for (let packet = 'c'; ;) {
    const stopping = stub.request(packet);
    let stop = await within(Math.max(1, dueAt - now()), stopping);
    if (stop === undefined) stub.interrupt();
    stop ??= await within(ANSWER_MS, stopping);
    if (stop === undefined) return failure('did not stop the machine when asked to');
    const event = await session.examine(stop);
    if (event.kind === 'exited' || event.kind === 'crashed') return event;
    if (now() >= dueAt) return hangOf(await session.abandon());
    packet = event.kind === 'served' ? event.resume : 'c';
  }
}

/** The fault handler of a vendor's start-up file is an endless loop. */
function hangOf(inspection: Inspection): BoardEnding {
  const { fault } = inspection;
  if (!fault) return { kind: 'hung', inspection };
  const cause = `${fault.cause}, whose handler never returned`;
  return { kind: 'crashed', fault: { ...fault, cause }, inspection };
}

/** qemu gives up with these words, and with the registers, where a Cortex-M would lock up. */
const LOCKUP = /^qemu: fatal: Lockup: [^]*?\bR15=([\da-f]{8})/m;

/** No ending of qemu's own is the program's exit, whatever its status. */
function endingOfEmulator({ ending, stderr }: FinishedProcess, hasStarted: boolean): BoardEnding {
  if (ending.kind === 'cancelled') throw new Cancelled();
  if (ending.kind === 'not-started') return failure(`did not start: ${ending.reason}`);
  const crash = (fault: BoardFault, pc?: string): BoardEnding => ({
    kind: 'crashed',
    fault,
    inspection: { registers: { pc: BigInt(`0x${pc ?? 0}`), values: [] }, stackPointers: [] },
  });
  const lockedAt = LOCKUP.exec(stderr.text())?.[1];
  const cause = 'a fault where the processor could not handle one, as in a fault handler';
  if (lockedAt) return crash({ signal: 'lockup', cause }, lockedAt);
  const said = stderr
    .text()
    .split('\n')
    .find((line) => line.trim() && !line.includes('warning:'));
  if (ending.kind === 'exited' && hasStarted && !said)
    return crash({ signal: 'power-off', cause: 'the program switched the board off' });
  const how = ending.kind === 'exited' ? `exited ${ending.code}` : 'was killed';
  return failure(`${how}${hasStarted ? '' : ' before the case started'}${said ? `: ${said}` : ''}`);
}

function outcomeOf(
  ending: BoardEnding,
  session: BoardSession,
  { timeoutMs }: Launch,
): Outcome | undefined {
  if (ending.kind === 'not-run') return ending.outcome;
  if (ending.kind === 'hung') return { kind: 'timed-out', afterMs: timeoutMs };
  if (ending.kind === 'exited') return undefined;
  const { failedCheck } = parseStatusRecord(session.record.text());
  return { kind: 'signalled', ...ending.fault, reachedCase: session.hasStarted, failedCheck };
}

export interface LoadedBoard {
  stub: BoardStub;
  firmware: Firmware;
  session: BoardSession;
}

/** Runs the program that a machine has loaded. The machine is left as it stopped. */
export async function runLoaded(
  { stub, firmware, session }: LoadedBoard,
  launch: Launch,
  { folder, wanted, reportsStatus, isHosted }: ExecuteOptions,
): Promise<{ execution: Execution; ending: BoardEnding }> {
  let [startedAt, endedAt] = [now(), now()];
  async function runToEnding(): Promise<BoardEnding> {
    await stub.started;
    const isArmed = await within(ANSWER_MS, session.arm());
    if (!isArmed) return failure(isArmed === false ? 'refused a breakpoint' : 'did not answer');
    startedAt = now();
    return drive(stub, session, launch.timeoutMs).finally(() => (endedAt = now()));
  }
  const ending = await runToEnding()
    .catch((error: unknown) => {
      if (error instanceof EmulatorEnded)
        return endingOfEmulator(error.finished, session.hasStarted);
      throw error;
    })
    .finally(() => session.close());
  const { stdout, stderr } = session;
  const execution = executionOf(
    {
      ending: { kind: 'exited', code: ending.kind === 'exited' ? ending.status : 0 },
      stdout,
      stderr,
      durationMs: endedAt - startedAt,
      record: parseStatusRecord(session.record.text()),
      reportsStatus,
      isHosted,
      timeoutMs: launch.timeoutMs,
    },
    outcomeOf(ending, session, launch),
  );
  execution.memory = firmware.memory;
  if (wanted?.strace) execution.artifacts.strace = session.fileLog;
  if (wanted?.counts && firmware.counters) {
    const { start, size } = firmware.counters;
    const own = ending.kind === 'exited' ? await stub.read(start, size) : undefined;
    execution.artifacts.counts = [{ file: launch.program, own }];
  }
  if (wanted?.core && 'inspection' in ending)
    execution.artifacts.core = await saveStackCopy(
      stub,
      firmware,
      ending.inspection,
      `${folder}.core`,
    );
  return { execution, ending };
}

/** Gives the program, or what to report of a run if it cannot run on this board. */
export function firmwareOf({ program, tuple }: Launch): Firmware | Execution {
  try {
    return readFirmware(readBytes(program), tuple);
  } catch (error) {
    if (!(error instanceof UnfitFirmware)) throw error;
    const [stdout, stderr] = [StreamCapture.of(Buffer.alloc(0)), StreamCapture.of(Buffer.alloc(0))];
    const outcome = { kind: 'not-run', reason: error.message } as const;
    return { outcome, stdout, stderr, durationMs: 0, artifacts: {} };
  }
}

/** Runs the program in a qemu of its own, which is the plain way. */
export async function runOnNewBoard(
  workspace: Workspace,
  launch: Launch,
  options: ExecuteOptions,
): Promise<Execution> {
  const firmware = firmwareOf(launch);
  if ('outcome' in firmware) return firmware;
  if (launch.data) copyData(launch.data, options.folder);
  const stub = new BoardStub(workspace, servedCommand(launch), options.queue);
  try {
    const session = new BoardSession(stub, launch, firmware, options);
    return (await runLoaded({ stub, firmware, session }, launch, options)).execution;
  } finally {
    await stub.close();
  }
}
