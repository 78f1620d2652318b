import { readdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { isFile, isFolder } from '../../host/files/files.ts';
import { isInside } from '../../host/files/paths.ts';
import type { FinishedProcess } from '../../host/process/child.ts';
import { StreamCapture } from '../../host/process/stream-capture.ts';
import {
  readTrace,
  requireTracing,
  tracedCommand,
  traceLogOf,
  type Trace,
  type TracedGuest,
} from '../../host/process/tracer.ts';
import type { Workspace } from '../../host/process/workspace.ts';
import { Cancelled } from '../../model/errors.ts';
import type { Outcome } from '../../model/outcome.ts';
import { hasOutputPatterns, type Test } from '../../model/test.ts';
import type { Tuple } from '../../model/tuple.ts';
import type { ExecuteOptions, Execution, Executor, Launch } from '../executor.ts';
import { notRun, withoutDeathNotices } from '../interpret.ts';
import { LARGEST_CORE } from '../qemu/cores.ts';
import { readCapped } from '../qemu/qemu-user.ts';
import { findingOf, FINDINGS_VARIABLE } from './findings.ts';
import { culpritOf, guestRulesOf, launchOfGuest, signatureOfFile } from './guests.ts';
import { catchHungGuest, removeUnfinishedCores } from './hang.ts';
import type { Lingerers } from './lingerers.ts';

/** CTest's patterns are matched against the whole output, up to this size. */
const LARGEST_MATCHED_OUTPUT = 64 * 2 ** 20;

/** What the tests of one build tree share. */
export interface ProjectPlace {
  tuple: Tuple;
  /** The executor that runs a single program of the tuple. */
  base: Executor;
  /** The folders in which the project's programs lie. */
  folders: string[];
  /** The environment that every test inherits. */
  env: Record<string, string>;
  /** The file names of the programs that the project builds. */
  programNames: ReadonlySet<string>;
  lingerers: Lingerers;
}

/** Runs a project's test: a command on the host, which may start any number of guests. */
export function projectExecutor(place: ProjectPlace, test: Test): Executor {
  const { tuple, base, folders } = place;
  const guestRules = guestRulesOf(tuple, base, folders, test.invocation.cpu);
  const isGuest = (file: string): boolean =>
    isFile(file) &&
    signatureOfFile(file) === guestRules.signature &&
    guestRules.folders.some((one) => isInside(one, file));
  return {
    ...base,
    guestRules,
    guestLaunchOf: (launch) =>
      isGuest(launch.program) ? { ...launch, env: environmentOf(place, test, launch) } : undefined,
    run: (workspace, launch, options) => runCommand(workspace, launch, options, place, test),
  };
}

const environmentOf = (
  place: ProjectPlace,
  { project }: Test,
  { env, cwd = '/' }: Launch,
): Launch['env'] => [
  ...Object.entries({ ...place.env, PWD: cwd }).filter(([name]) => !project?.unset.includes(name)),
  ...env,
];

async function runCommand(
  workspace: Workspace,
  launch: Launch,
  { folder, wantsCore = false, wantsStrace, stdoutLimit, ...others }: ExecuteOptions,
  place: ProjectPlace,
  test: Test,
): Promise<Execution> {
  const { project, expectation } = test;
  const { program, args, stdin, timeoutMs, cwd = path.dirname(folder) } = launch;
  const log = traceLogOf(folder);
  if (program === '')
    return unstarted('not run: its program was not built, and is not on the PATH');
  if (!isFolder(cwd)) return unstarted(`its folder ${cwd} does not exist`);
  if (stdin) writeFileSync(`${folder}.input`, stdin);
  const straceOptions = (wantsStrace && place.base.straceOptions?.(`${folder}.strace.%d`)) || [];
  const rules = guestRulesOf(place.tuple, place.base, place.folders, launch.cpu, straceOptions);
  const marker = project?.leavesProcesses ? place.lingerers.marker : undefined;
  const findingsFile = `${folder}.findings`;
  const findingsEnv: Launch['env'] = test.sources.sanitizers?.length
    ? [[FINDINGS_VARIABLE, findingsFile]]
    : [];
  const joinsOutput = expectation.ending?.kind === 'ctest';
  const command = tracedCommand(
    [program, ...args],
    rules,
    {
      env: [...environmentOf(place, test, launch), ...findingsEnv],
      coreBytes: wantsCore ? LARGEST_CORE : 0,
      joinsOutput,
      supervises: marker !== undefined,
      marker,
    },
    log,
  );

  let hang: Promise<TracedGuest | undefined> | undefined;
  const options = {
    ...others,
    cwd,
    env: {},
    inputFile: stdin && `${folder}.input`,
    timeoutMs,
    stdoutLimit: hasOutputPatterns(expectation) ? LARGEST_MATCHED_OUTPUT : stdoutLimit,
    async onDeadline() {
      hang = catchHungGuest(log, wantsCore);
      await hang;
    },
    waitsForOutput: true,
  };
  const finished = await (marker
    ? place.lingerers.run(workspace, command, options)
    : workspace.launch(command, options).finished);
  const hung = await hang;
  const trace = readTrace(log);
  const wasKilled = ['cancelled', 'timed-out'].includes(finished.ending.kind);
  if (wasKilled) removeUnfinishedCores(trace.guests);
  requireTracing(trace);

  const ending = (!wasKilled && trace.ending) || finished.ending;
  const outcome = outcomeOf({ ...finished, ending }, trace, launch, place);
  const { stdout, stderr, durationMs } = finished;
  const [first] = trace.guests;
  return {
    outcome,
    stdout: joinsOutput && stdout.isWhole ? withoutDeathNotices(stdout) : stdout,
    stderr: withoutDeathNotices(stderr),
    durationMs,
    finding: findingsEnv.length > 0 ? findingOf(findingsFile, trace) : undefined,
    strace: wantsStrace ? readStraces(folder) : undefined,
    culprit: culpritOf(trace.guests, hung, launch, ending),
    firstGuest: first && launchOfGuest(first, launch),
    guests: trace.guests.map((guest) => ({ ...guest, launch: () => launchOfGuest(guest, launch) })),
  };
}

function outcomeOf(
  { ending, stdout, stderr }: FinishedProcess,
  { guests, hostPrograms }: Trace,
  { program, timeoutMs }: Launch,
  {
    base: {
      emulator: [emulator],
    },
    programNames,
    folders,
    tuple,
  }: ProjectPlace,
): Outcome {
  if (ending.kind === 'cancelled') throw new Cancelled();
  if (ending.kind === 'timed-out') return { kind: 'timed-out', afterMs: timeoutMs };
  if (ending.kind === 'not-started')
    return { kind: 'unstarted', reason: `cannot start ${program}: ${ending.reason}` };
  const namesake =
    guests.length === 0 && [...hostPrograms].find((file) => programNames.has(path.basename(file)));
  if (namesake) {
    const reason = folders.some((folder) => isInside(folder, namesake))
      ? `the project built ${path.basename(namesake)} for the host, not for ${tuple.name}. Check whether it sets its own compiler`
      : `it ran the host's ${namesake} and none of the project's programs, though one has that name`;
    return { kind: 'not-run', reason };
  }
  if (ending.kind === 'signalled')
    return { kind: 'signalled', signal: ending.signal, reachedCase: true };
  if (ending.code === 0 || emulator === undefined || guests.length === 0) return ending;
  // Without this, a test that is expected to fail would pass when the emulator cannot load it.
  const complaint = [stderr, stdout]
    .map((stream) => stream.text(500).split('\n', 1)[0])
    .find((line) => line?.startsWith(`${path.basename(emulator)}: `));
  return complaint ? notRun(`failed: ${complaint}`) : ending;
}

const unstarted = (reason: string): Execution => ({
  outcome: { kind: 'unstarted', reason },
  stdout: StreamCapture.of(Buffer.alloc(0)),
  stderr: StreamCapture.of(Buffer.alloc(0)),
  durationMs: 0,
});

function readStraces(folder: string): StreamCapture {
  const files = readdirSync(path.dirname(folder)).map((name) => `${path.dirname(folder)}/${name}`);
  return readCapped(...files.filter((file) => file.startsWith(`${folder}.strace.`)));
}
