import { closeSync, mkdirSync, openSync, readdirSync, readSync, writeFileSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { setTimeout as sleep } from 'node:timers/promises';
import { StreamCapture } from '../../host/process/stream-capture.ts';
import { isFolder } from '../../host/files/files.ts';
import type { Child, ProcessEnding, FinishedProcess } from '../../host/process/child.ts';
import type { Workspace } from '../../host/process/workspace.ts';
import { Cancelled } from '../../model/errors.ts';
import type { Launch } from '../executor.ts';
import type { Outcome } from '../../model/outcome.ts';
import { DEATH_NOTICE, interpret, isGuestsDoing, suspectedFault } from '../interpret.ts';
import { parseStatusRecord, type StatusRecord } from '../status-record.ts';

export interface ExecuteOptions {
  /** Not yet there. It becomes the working directory, and the caller removes it and its `.*` siblings. */
  folder: string;
  reportsStatus: boolean;
  isHosted: boolean;
  /** Have qemu write the guest's core on a crash and at the deadline. */
  wantsCore?: boolean;
  wantsStrace?: boolean;
  stdoutLimit?: number;
}

export interface Execution {
  outcome: Outcome;
  stdout: StreamCapture;
  stderr: StreamCapture;
  durationMs: number;
  coreFile?: string;
  strace?: StreamCapture;
}

const LARGEST_CORE = 512 * 2 ** 20;
const CORE_WAIT_MS = 1500;
const RECORD_BYTES = 8192;
const STRACE_EDGE = 32 * 1024;
/** Logging each system call slows a case down, so it gets this many times its timeout. */
const LOGGED_SLOWDOWN = 3;

/** Runs a built case once, with nothing attached to it. */
export async function execute(
  workspace: Workspace,
  launch: Launch,
  options: ExecuteOptions,
): Promise<Execution> {
  const { folder } = options;
  const straceFile = options.wantsStrace && launch.isQemu ? `${folder}.strace` : undefined;
  const emulator = [...launch.emulator, ...(straceFile ? logTo(straceFile) : [])];
  const { ending, record, stdout, stderr, durationMs } = await launchWithRecord(
    workspace,
    { ...launch, emulator },
    options,
  );
  if (ending.kind === 'cancelled') throw new Cancelled();

  const errors = stderr.text();
  const evidence = { ...options, ending, record, stderr: errors, timeoutMs: launch.timeoutMs };
  const suspected = launch.isQemu ? suspectedFault(evidence) : undefined;
  const isQemusFault = suspected && (await confirmFault(workspace, launch, options, ending));
  const outcome = isQemusFault ? suspected : interpret(evidence);
  const hasNotice = outcome.kind !== 'exited' && DEATH_NOTICE.test(errors);
  return {
    outcome,
    stdout,
    stderr: hasNotice ? StreamCapture.of(Buffer.from(errors.replace(DEATH_NOTICE, ''))) : stderr,
    durationMs,
    coreFile: options.wantsCore && outcome.kind !== 'exited' ? findCore(folder) : undefined,
    strace: straceFile ? readCapped(straceFile) : undefined,
  };
}

/** Runs the case again with qemu's log on, to ask qemu whether the guest caused the ending. */
async function confirmFault(
  workspace: Workspace,
  launch: Launch,
  options: ExecuteOptions,
  first: ProcessEnding,
): Promise<boolean> {
  const folder = `${options.folder}.again`;
  const emulator = [...launch.emulator, ...logTo(`${folder}.strace`)];
  const { ending } = await launchWithRecord(
    workspace,
    { ...launch, emulator, timeoutMs: LOGGED_SLOWDOWN * launch.timeoutMs },
    { ...options, folder, wantsCore: false },
  );
  if (ending.kind === 'cancelled') throw new Cancelled();
  return (
    isDeepStrictEqual(ending, first) &&
    !isGuestsDoing(ending, readCapped(`${folder}.strace`).text())
  );
}

const logTo = (file: string): string[] => ['-strace', '-D', file];

async function launchWithRecord(
  workspace: Workspace,
  launch: Launch,
  options: ExecuteOptions,
): Promise<FinishedProcess & { record: StatusRecord }> {
  const { folder } = options;
  const [inputFile, recordFile] = [`${folder}.input`, `${folder}.status`];
  mkdirSync(folder);
  if (launch.stdin) writeFileSync(inputFile, launch.stdin);
  const descriptor = openSync(recordFile, 'w+');
  try {
    const finished = await workspace.launch([...launch.emulator, launch.program, ...launch.args], {
      cwd: folder,
      env: launch.env,
      inputFile: launch.stdin && inputFile,
      recordFile,
      timeoutMs: launch.timeoutMs,
      stdoutLimit: options.stdoutLimit,
      coreBytes: options.wantsCore ? LARGEST_CORE : 0,
      onDeadline: options.wantsCore ? dumpCore : undefined,
    }).finished;
    const buffer = Buffer.allocUnsafe(RECORD_BYTES);
    const length = readSync(descriptor, buffer, 0, RECORD_BYTES, 0);
    return { ...finished, record: parseStatusRecord(buffer.toString('utf8', 0, length)) };
  } finally {
    closeSync(descriptor);
  }
}

async function dumpCore(child: Child): Promise<void> {
  child.signal('SIGQUIT');
  await Promise.race([child.finished, sleep(CORE_WAIT_MS, undefined, { ref: false })]);
}

function findCore(folder: string): string | undefined {
  const cores = isFolder(folder)
    ? readdirSync(folder).filter((name) => /^qemu_.*\.core$/s.test(name))
    : [];
  // Several mean that forks crashed too, and which is the case's own is not known.
  return cores.length === 1 ? `${folder}/${cores[0]}` : undefined;
}

function readCapped(file: string): StreamCapture {
  const capture = new StreamCapture(STRACE_EDGE, STRACE_EDGE);
  const descriptor = openSync(file, 'a+');
  for (;;) {
    const chunk = Buffer.allocUnsafe(2 * STRACE_EDGE);
    const length = readSync(descriptor, chunk, 0, chunk.length, capture.size);
    if (length === 0) break;
    capture.push(chunk.subarray(0, length));
  }
  closeSync(descriptor);
  return capture;
}
