import { readdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { isFolder } from '../../../host/files/files.ts';
import { isInside } from '../../../host/files/paths.ts';
import { inheritedValues } from '../../../host/inherited.ts';
import type { ChildOptions } from '../../../host/process/child.ts';
import type { ProcessEnding } from '../../../host/process/ending.ts';
import { readFileUses } from '../../../host/process/file-uses.ts';
import {
  requireTracing,
  traceLogOf,
  type Trace,
  type TracedGuest,
} from '../../../host/process/tracer.ts';
import type { Workspace } from '../../../host/process/workspace.ts';
import { Cancelled } from '../../../model/errors.ts';
import type { Outcome } from '../../../model/outcome.ts';
import { StreamCapture } from '../../../model/stream-capture.ts';
import { ownRulesIn, type Test } from '../../../model/test.ts';
import { confined, confinementOptions, endConfinement } from '../../../platforms/confinement.ts';
import type { ExecuteOptions, Execution, Executor, Launch } from '../../../platforms/executor.ts';
import {
  LAST_NOTICE,
  notRun,
  plainOutcome,
  withoutDeathNotices,
} from '../../../platforms/interpret.ts';
import { readCapped } from '../../../platforms/strace.ts';
import { guestRulesOf, launchOfGuest } from '../../../platforms/traced/guests.ts';
import { whyUnloadable } from '../../../platforms/traced/load-check.ts';
import { recoverPipedInput } from '../../../platforms/traced/piped-input.ts';
import { catchHungGuest, readTracedEnding } from '../../../platforms/traced/traced-ending.ts';
import { findingOf, FINDINGS_VARIABLE } from './findings.ts';
import type { RunReader } from './listing.ts';
import { whyNotTheTuple } from './not-the-tuple.ts';
import { takeCounts } from './project-counts.ts';
import { isGuestOf, type ProjectPlace } from './project-place.ts';

/** Where no command can start the tuple's programs, a test must itself be one. It changes no real file. */
function directExecutor(place: ProjectPlace, { expectation }: Test): Executor {
  const { base, folders } = place;
  const rules = ownRulesIn(expectation);
  const guestLaunchOf = (launch: Launch): Launch => ({ ...launch, readableFolders: folders });
  return {
    ...base,
    guestLaunchOf,
    runInSeries: undefined,
    async run(workspace, launch, options) {
      if (!isGuestOf(place, launch.program)) return unstarted('not run: its program was not built');
      const stdoutLimit = rules?.stdoutLimit ?? options.stdoutLimit;
      const { joinsOutput } = rules ?? {};
      return base.run(workspace, guestLaunchOf(launch), { ...options, stdoutLimit, joinsOutput });
    },
  };
}

/** Runs a project's test: a command on the host, which may start any number of guests. */
export function projectExecutor(
  place: ProjectPlace,
  test: Test,
  readRun: RunReader = (execution) => execution,
): Executor {
  const { tuple, base, folders } = place;
  const guestRules = guestRulesOf(tuple, base, folders, test.invocation.cpu);
  if (base.whyNoGuests) return directExecutor(place, test);
  return {
    ...base,
    guestRules,
    ownFolder: place.tree,
    sharesTemporaryNames: () => place.turn.isEnclosed,
    guestLaunchOf: (launch) =>
      isGuestOf(place, launch.program)
        ? { ...launch, env: environmentOf(place, launch) }
        : undefined,
    run: (workspace, launch, options) =>
      runCommand(workspace, launch, options, place, test).then(readRun),
  };
}

const environmentOf = (
  place: ProjectPlace,
  { env, unsetEnv, cwd = '/' }: Launch,
): Launch['env'] => [
  ...Object.entries({ ...place.env, PWD: cwd }).filter(([name]) => !unsetEnv?.includes(name)),
  ...env,
];

async function runCommand(
  workspace: Workspace,
  launch: Launch,
  { folder, wanted = {}, stdoutLimit }: ExecuteOptions,
  place: ProjectPlace,
  test: Test,
): Promise<Execution> {
  const { conditions, expectation } = test;
  const { program, args, stdin, timeoutMs, cwd = path.dirname(folder) } = launch;
  const log = traceLogOf(folder);
  if (program === '')
    return unstarted('not run: its program was not built, and is not on the PATH');
  if (!isFolder(cwd) && place.turn.enclosure) place.turn.requireTurn();
  if (!isFolder(cwd)) return unstarted(`its folder ${inheritedValues().text(cwd)} does not exist`);
  if (stdin) writeFileSync(`${folder}.input`, stdin);
  const straceOptions = (wanted.strace && place.base.straceOptions?.(`${folder}.strace.%d`)) || [];
  const rules = guestRulesOf(place.tuple, place.base, place.folders, launch.cpu, straceOptions);
  const findingsFile = `${folder}.findings`;
  const findingsEnv: Launch['env'] = test.sources.sanitizers?.length
    ? [[FINDINGS_VARIABLE, findingsFile]]
    : [];
  const joinsOutput = ownRulesIn(expectation)?.joinsOutput;
  const coreBytes = (wanted.core && place.base.coreLimit?.()) || 0;
  const env = environmentOf(place, launch);
  let hang: Promise<TracedGuest | undefined> | undefined;
  const startedAt = Date.now();
  const { isConfined } = launch.executor;
  const options: ChildOptions = {
    ...rules,
    ...place.writeLimits,
    ...confinementOptions(workspace, launch.executor),
    cwd,
    env: Object.fromEntries([...env, ...findingsEnv]),
    inputFile: stdin && `${folder}.input`,
    joinsOutput,
    timeoutMs,
    stdoutLimit: ownRulesIn(expectation)?.stdoutLimit ?? stdoutLimit,
    waitsForOutput: true,
    leavesProcesses: conditions.leavesProcesses,
    traceLog: log,
    guestCoreBytes: coreBytes,
    logsLibraries: true,
    // This matters only to tests that run beside another variant's, which `--plain` rules out.
    mayUseNotices: true,
    logsChanges: !isConfined,
    async onDeadline() {
      hang = catchHungGuest(log, coreBytes > 0);
      await hang;
    },
  };
  const ownFolders = [place.tree, path.dirname(folder)];
  const child = isConfined
    ? workspace.launch([program, ...args], options)
    : place.turn.launch(workspace, [program, ...args], { ...options, ownFolders });
  if (conditions.leavesProcesses) place.lingerers.add(child);
  const finished = await child.finished;
  const { ending, trace, culprit } = readTracedEnding(log, launch, finished.ending, await hang);
  if (isConfined) endConfinement(log);
  else if (!place.turn.enclosure) place.onUses(readFileUses(log));
  else if (ending.kind !== 'cancelled' && needsLookInside(ending, trace, place))
    place.turn.requireTurn();
  requireTracing(trace);
  if (ending.kind === 'cancelled') throw new Cancelled();
  const unloadable = await whyUnloadable(workspace, place.base, trace.guests, {
    ...finished,
    ending,
  });
  const unfit = whyNotTheTuple(trace, place, rules, startedAt);
  const outcome: Outcome =
    (unloadable ? notRun(`failed: ${unloadable}`) : undefined) ??
    (unfit ? { kind: 'not-run', reason: unfit } : outcomeOf(ending, launch));
  const { stdout, stderr, durationMs } = finished;
  const [first] = trace.guests;
  // A child's death notice may be why a test failed, so only the test's own is cut.
  const shown = (stream: StreamCapture): StreamCapture =>
    outcome.kind === 'exited' && outcome.code !== 0
      ? stream
      : withoutDeathNotices(stream, outcome.kind === 'exited' ? undefined : LAST_NOTICE);
  return {
    outcome,
    stdout: joinsOutput && stdout.isWhole ? shown(stdout) : stdout,
    stderr: shown(stderr),
    durationMs,
    finding: findingsEnv.length > 0 ? findingOf(findingsFile, trace) : undefined,
    artifacts: {
      strace: wanted.strace ? readStraces(folder) : undefined,
      counts: wanted.counts ? takeCounts(place.tallies, trace.guests) : undefined,
    },
    culprit: culprit && {
      ...culprit,
      recoverInput({ isConfined }) {
        const whole = { ...(isConfined ? confined(launch) : launch), env, cwd };
        return recoverPipedInput(workspace, whole, rules, trace.guests, culprit.pid);
      },
    },
    firstGuest: first && launchOfGuest(first, launch),
    guests: trace.guests.map((guest) => ({ ...guest, launch: () => launchOfGuest(guest, launch) })),
  };
}

/** To check what a test has run or built, and why a program of it failed, kit-rt must see its own files. */
function needsLookInside(
  ending: ProcessEnding,
  trace: Trace,
  { turn, toolsFolder }: ProjectPlace,
): boolean {
  const programs = trace.hostPrograms.map(({ file }) => file);
  const outputs = trace.guests.flatMap(({ redirection }) => redirection?.target ?? []);
  const guests = trace.guests.map(({ program }) => program);
  const hasSucceeded = ending.kind === 'exited' && ending.code === 0;
  return (
    (hasSucceeded && trace.guests.some(({ signal, exitCode }) => signal ?? exitCode)) ||
    programs.some((file) => isInside(toolsFolder, file)) ||
    [...programs, ...guests, ...outputs].some((file) => turn.enclosure?.hides(file))
  );
}

function outcomeOf(
  ending: Exclude<ProcessEnding, { kind: 'cancelled' }>,
  { program, timeoutMs }: Launch,
): Outcome {
  if (ending.kind !== 'not-started') return plainOutcome(ending, timeoutMs);
  if (ending.isLost) return { kind: 'not-run', reason: `the test was lost: ${ending.reason}` };
  const reason = `cannot start ${inheritedValues().text(program)}: ${ending.reason}`;
  return { kind: 'unstarted', reason };
}

const unstarted = (reason: string): Execution => ({
  outcome: { kind: 'unstarted', reason },
  stdout: StreamCapture.of(Buffer.alloc(0)),
  stderr: StreamCapture.of(Buffer.alloc(0)),
  durationMs: 0,
  artifacts: {},
});

function readStraces(folder: string): StreamCapture {
  const files = readdirSync(path.dirname(folder)).map((name) => `${path.dirname(folder)}/${name}`);
  return readCapped(...files.filter((file) => file.startsWith(`${folder}.strace.`)));
}
