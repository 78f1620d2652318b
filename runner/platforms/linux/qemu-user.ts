import { isDeepStrictEqual } from 'node:util';
import { readTrace, traceLogOf } from '../../host/process/tracer.ts';
import type { Workspace } from '../../host/process/workspace.ts';
import type { Tuple } from '../../model/tuple.ts';
import { confined } from '../confinement.ts';
import type { Artifacts, ExecuteOptions, Execution, Executor, Launch } from '../executor.ts';
import { executionOf, type Evidence } from '../interpret.ts';
import { runToEnd } from '../start.ts';
import { readCapped } from '../strace.ts';
import { dumpCore, findCore, LARGEST_CORE, writesGuestCore } from './cores.ts';
import {
  mayHaveDiedOfCore,
  programCausedEnding,
  suspectedFault,
  suspectedTrap,
} from './own-fault.ts';
import { runInSeries } from './series.ts';

/** Logging system calls slows a program down, so its timeout is multiplied by this factor. */
const LOGGED_SLOWDOWN = 3;

/** Runs a tuple's programs under qemu-user. */
export const qemuUser = (emulator: string[], tuple: Tuple): Executor => ({
  emulator,
  // On x86, qemu would warn on the program's standard error of each feature that it cannot emulate.
  cpuOptions: (cpu) => ['-cpu', ['i386', 'x86_64'].includes(tuple.arch) ? `${cpu},check=off` : cpu],
  argv0Option: '-0',
  mendsTraps: tuple.arch === 'sparc64',
  straceOptions: logTo,
  run: runUnderQemu,
  async runInSeries(buildLoader) {
    const loader = await buildLoader();
    return loader === undefined ? undefined : runInSeries(loader);
  },
  coreLimit: () => (writesGuestCore(tuple) ? LARGEST_CORE : 0),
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
  const { folder, wanted = {} } = options;
  const coreBytes = wanted.core ? launch.executor.coreLimit?.() : 0;
  const straceFile = `${folder}.strace`;
  const evidence = await runToEnd(
    workspace,
    launch,
    coreBytes ? { ...options, coreBytes, onDeadline: dumpCore } : options,
    wanted.strace ? logTo(straceFile) : [],
  );
  const strace = wanted.strace ? readCapped(straceFile) : undefined;
  if (coreBytes && mayHaveDiedOfCore(evidence)) {
    const { ending } = await runAgain(workspace, launch, options);
    if (ending.kind === 'signalled' && ending.signal !== 'SIGKILL')
      return withArtifacts(executionOf({ ...evidence, ending }), { strace });
  }
  const suspected =
    suspectedFault(evidence) ?? (launch.executor.mendsTraps ? suspectedTrap(evidence) : undefined);
  const isQemusFault = suspected && (await confirmFault(workspace, launch, options, evidence));
  const execution = executionOf(evidence, isQemusFault ? suspected : undefined);
  const core = coreBytes && execution.outcome.kind !== 'exited' ? findCore(folder) : undefined;
  return withArtifacts(execution, { core, strace });
}

const withArtifacts = (execution: Execution, more: Artifacts): Execution => ({
  ...execution,
  artifacts: { ...execution.artifacts, ...more },
});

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
  const log = `${secondFolderOf(options)}.strace`;
  const slowed = { ...launch, timeoutMs: LOGGED_SLOWDOWN * launch.timeoutMs };
  const { ending } = await runAgain(workspace, slowed, options, logTo(log));
  // Without ptrace there is no second run. An exit that the runtime never saw must not pass then.
  if (readTrace(traceLogOf(secondFolderOf(options))).refusal) return first.ending.kind === 'exited';
  return (
    isDeepStrictEqual(ending, first.ending) && !programCausedEnding(ending, readCapped(log).text())
  );
}

/** This run writes no core, and is killed before it changes anything. */
function runAgain(
  workspace: Workspace,
  launch: Launch,
  options: ExecuteOptions,
  emulatorOptions: string[] = [],
): Promise<Evidence> {
  const folder = secondFolderOf(options);
  const queue = options.queue && { ...options.queue, onStart: undefined };
  return runToEnd(workspace, confined(launch), { ...options, folder, queue }, emulatorOptions);
}

const secondFolderOf = ({ folder }: ExecuteOptions): string => `${folder}.again`;

const logTo = (file: string): string[] => ['-strace', '-D', file];
