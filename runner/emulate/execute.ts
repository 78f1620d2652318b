import { closeSync, mkdirSync, openSync, readdirSync, readSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { Capture } from '../host/capture.ts';
import { isFolder } from '../host/files.ts';
import type { Child, Finished } from '../host/process.ts';
import type { Workspace } from '../host/workspace.ts';
import { Cancelled } from '../model/errors.ts';
import type { Launch } from '../model/launch.ts';
import type { Outcome } from '../model/outcome.ts';
import { REAL_TIME_SIGNAL } from '../model/signals.ts';
import { DEATH_NOTICE, interpret, wholeCode } from './interpret.ts';
import { parseStatusRecord, type StatusRecord } from './status-record.ts';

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
  stdout: Capture;
  stderr: Capture;
  durationMs: number;
  coreFile?: string;
  strace?: Capture;
}

const LARGEST_CORE = 512 * 2 ** 20;
const CORE_WAIT_MS = 1500;
const RECORD_BYTES = 8192;
const STRACE_EDGE = 32 * 1024;

/** Runs a built case once, with nothing attached to it. */
export async function execute(
  workspace: Workspace,
  launch: Launch,
  options: ExecuteOptions,
): Promise<Execution> {
  const { folder } = options;
  const straceFile = options.wantsStrace && launch.isQemu ? `${folder}.strace` : undefined;
  const emulator = [...launch.emulator, ...(straceFile ? ['-strace', '-D', straceFile] : [])];
  const { ending, record, stdout, stderr, durationMs } = await launchOnce(
    workspace,
    { ...launch, emulator },
    options,
  );
  if (ending.kind === 'cancelled') throw new Cancelled();

  const errors = stderr.text();
  let outcome = interpret({
    ...options,
    ending,
    record,
    stderr: errors,
    timeoutMs: launch.timeoutMs,
  });
  const isUnconfirmedZero =
    outcome.kind === 'exited' && outcome.code === 0 && wholeCode(0, record) === undefined;
  if (
    isUnconfirmedZero &&
    !record.failedCheck &&
    !(await reallyExitsZero(workspace, launch, options))
  ) {
    outcome = { kind: 'signalled', signal: REAL_TIME_SIGNAL, reachedCase: true };
  }
  const hasNotice = outcome.kind !== 'exited' && DEATH_NOTICE.test(errors);
  return {
    outcome,
    stdout,
    stderr: hasNotice ? Capture.of(Buffer.from(errors.replace(DEATH_NOTICE, ''))) : stderr,
    durationMs,
    coreFile: options.wantsCore && outcome.kind !== 'exited' ? findCore(folder) : undefined,
    strace: straceFile ? readCapped(straceFile) : undefined,
  };
}

async function launchOnce(
  workspace: Workspace,
  launch: Launch,
  options: ExecuteOptions,
): Promise<Finished & { record: StatusRecord }> {
  mkdirSync(options.folder);
  const descriptor = openSync(`${options.folder}.status`, 'w+');
  try {
    const finished = await workspace.run([...launch.emulator, launch.program, ...launch.args], {
      cwd: options.folder,
      env: launch.env,
      stdin: launch.stdin,
      descriptor3: descriptor,
      timeoutMs: launch.timeoutMs,
      stdoutLimit: options.stdoutLimit,
      ...(options.wantsCore && { coreBytes: LARGEST_CORE, onDeadline: dumpCore }),
    });
    const buffer = Buffer.allocUnsafe(RECORD_BYTES);
    const length = readSync(descriptor, buffer, 0, RECORD_BYTES, 0);
    return { ...finished, record: parseStatusRecord(buffer.toString('utf8', 0, length)) };
  } finally {
    closeSync(descriptor);
  }
}

async function dumpCore(child: Child): Promise<void> {
  child.signal('SIGQUIT');
  await Promise.race([child.exited, sleep(CORE_WAIT_MS, undefined, { ref: false })]);
}

/**
 * Node reports death by a real-time signal as exit 0. Without the runtime's word for a 0, run again
 * under a shell, which tells the two apart: a program that leaves by a raw system call does so again.
 */
async function reallyExitsZero(
  workspace: Workspace,
  launch: Launch,
  options: ExecuteOptions,
): Promise<boolean> {
  const emulator = ['/bin/sh', '-c', '"$@"; exit', 'sh', ...launch.emulator];
  const again = { ...options, folder: `${options.folder}.again`, wantsCore: false };
  const { ending, record } = await launchOnce(workspace, { ...launch, emulator }, again);
  if (ending.kind === 'cancelled') throw new Cancelled();
  return ending.kind === 'exited' && ending.code === 0 && record.exitCode === undefined;
}

function findCore(folder: string): string | undefined {
  const cores = isFolder(folder)
    ? readdirSync(folder).filter((name) => /^qemu_.*\.core$/s.test(name))
    : [];
  // Several mean that forks crashed too, and which is the case's own is not known.
  return cores.length === 1 ? `${folder}/${cores[0]}` : undefined;
}

function readCapped(file: string): Capture {
  const capture = new Capture(STRACE_EDGE, STRACE_EDGE);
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
