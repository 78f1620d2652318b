import { closeSync, openSync, readSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import type { Workspace } from '../../host/process/workspace.ts';
import { StreamCapture } from '../../model/stream-capture.ts';
import type { Tuple } from '../../model/tuple.ts';
import { confined } from '../confinement.ts';
import type { ExecuteOptions, Execution, Executor, Launch } from '../executor.ts';
import { executionOf, type Evidence } from '../interpret.ts';
import { runToEnd, startUnjudged } from '../start.ts';
import { dumpCore, findCore, LARGEST_CORE, writesGuestCore } from './cores.ts';
import { programCausedEnding, suspectedFault } from './own-fault.ts';

const STRACE_EDGE = 32 * 1024;
/** Logging system calls slows a program down, so its timeout is multiplied by this factor. */
const LOGGED_SLOWDOWN = 3;

/** Runs a tuple's programs under qemu-user. */
export const qemuUser = (emulator: string[], tuple: Tuple): Executor => ({
  emulator,
  // On x86, qemu would warn on the program's standard error of each feature that it cannot emulate.
  cpuOptions: (cpu) => ['-cpu', ['i386', 'x86_64'].includes(tuple.arch) ? `${cpu},check=off` : cpu],
  argv0Option: '-0',
  straceOptions: logTo,
  run: runUnderQemu,
  start: startUnjudged,
  startWithGdbStub: (workspace, launch, options, socketPath) =>
    startUnjudged(workspace, launch, options, ['-g', socketPath]),
  canWriteCore: () => writesGuestCore(tuple),
  async acceptsCpu(cpu, runTool) {
    // qemu checks the CPU name first, and only then complains that /dev/null is not a program.
    const { stderr } = await runTool([...emulator, '-cpu', cpu, '/dev/null']);
    const errors = stderr.text().replace(/^.*: warning: .*|exec format/gim, '');
    return !/cpu|propert|feature|format/i.test(errors);
  },
});

async function runUnderQemu(
  workspace: Workspace,
  launch: Launch,
  options: ExecuteOptions,
): Promise<Execution> {
  const { folder, wantsCore, wantsStrace } = options;
  const straceFile = `${folder}.strace`;
  const evidence = await runToEnd(
    workspace,
    launch,
    wantsCore ? { ...options, coreBytes: LARGEST_CORE, onDeadline: dumpCore } : options,
    wantsStrace ? logTo(straceFile) : [],
  );
  const suspected = suspectedFault(evidence);
  const isQemusFault = suspected && (await confirmFault(workspace, launch, options, evidence));
  const execution = executionOf(evidence, isQemusFault ? suspected : undefined);
  return {
    ...execution,
    coreFile: wantsCore && execution.outcome.kind !== 'exited' ? findCore(folder) : undefined,
    strace: wantsStrace ? readCapped(straceFile) : undefined,
  };
}

/**
 * Runs the program again with qemu's log on. Returns true if the run ends the same way and the log
 * does not show the program causing that ending.
 */
async function confirmFault(
  workspace: Workspace,
  launch: Launch,
  options: ExecuteOptions,
  first: Evidence,
): Promise<boolean> {
  const folder = `${options.folder}.again`;
  const { ending } = await runToEnd(
    workspace,
    confined({ ...launch, timeoutMs: LOGGED_SLOWDOWN * launch.timeoutMs }),
    { ...options, folder },
    logTo(`${folder}.strace`),
  );
  return (
    isDeepStrictEqual(ending, first.ending) &&
    !programCausedEnding(ending, readCapped(`${folder}.strace`).text())
  );
}

const logTo = (file: string): string[] => ['-strace', '-D', file];

/** Reads the start and the end of qemu's logs, taken as one. */
export function readCapped(...files: string[]): StreamCapture {
  const capture = new StreamCapture(STRACE_EDGE, STRACE_EDGE);
  for (const file of files) {
    const descriptor = openSync(file, 'a+');
    for (const start = capture.size; ;) {
      const chunk = Buffer.allocUnsafe(2 * STRACE_EDGE);
      const length = readSync(descriptor, chunk, 0, chunk.length, capture.size - start);
      if (length === 0) break;
      capture.push(chunk.subarray(0, length));
    }
    closeSync(descriptor);
  }
  return capture;
}
