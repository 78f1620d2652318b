import { realpathSync } from 'node:fs';
import { constants } from 'node:os';
import path from 'node:path';
import { buffer } from 'node:stream/consumers';
import { definedSymbols } from '../../binary/elf.ts';
import { isMuslLoader, loaderOf } from '../../binary/segments.ts';
import type { Settings } from '../../config/settings.ts';
import { isFile, readBytes } from '../../host/files/files.ts';
import { isSystemProgram } from '../../host/files/system-places.ts';
import { repositoryOf } from '../../host/process/git.ts';
import { which } from '../../host/process/which.ts';
import { unlessThrown, UserError } from '../../model/errors.ts';
import { formatDuration, LONGEST_MS } from '../../model/text/units.ts';
import { whyNoLibc, type Tuple } from '../../model/tuple.ts';
import { platformOf, requireExecutor } from '../../platforms/choose.ts';
import type { Culprit, Launch } from '../../platforms/executor.ts';
import { runOnOwnStreams } from '../../platforms/traced/attached.ts';
import {
  ELF_MAGIC,
  guestRulesOf,
  isBuiltFor,
  signatureOfFile,
} from '../../platforms/traced/guests.ts';
import { drawStack, threadTitle } from '../../report/content/stacks.ts';
import { shortestPathTo } from '../../report/terminal/screen.ts';
import { indent } from '../../report/text.ts';
import { withEngine, type Engine } from '../../run/engine.ts';
import { topOfProject } from '../../sources/find-project.ts';
import { requireCpu } from '../../sources/cpus.ts';
import { requirePackages } from '../../toolchain/packages/manifest.ts';
import { whyNoRelease } from '../../toolchain/packages/releases.ts';
import type { Flags } from '../flags.ts';
import { complain, warn } from '../output.ts';
import { onlyTupleOf, settingsFrom } from '../settings-from-flags.ts';
import { followSuspension } from '../suspend.ts';

/** The status with which `timeout` reports that the time ran out. */
const TIMED_OUT = 124;

const ownEnvironment = (): Launch['env'] =>
  Object.entries(process.env).filter((pair): pair is [string, string] => pair[1] !== undefined);

const symbolsOf = (file: string): string[] =>
  unlessThrown(() => definedSymbols(readBytes(file))) ?? [];

export async function exec(name: string, args: string[], flags: Flags): Promise<number> {
  const settings = settingsFrom([], { ...flags, cache: false });
  const program = findProgram(name);
  const file = realpathSync(program);
  const tuple = chooseTuple(name, file, settings, flags);
  const noRelease = whyNoRelease(tuple);
  // A board's program loads no library, so it needs no sysroot.
  if (noRelease && !whyNoLibc(tuple) && !tuple.board)
    throw new UserError(`${noRelease}. To do without them, pass --packages ''.`);
  requirePackages(tuple);
  const base = requireExecutor(tuple, { libraryRoot: platformOf(tuple).libc.likelyRoot(tuple) });
  if (base.whyNoGuests)
    return execDirectly({ name, file, args, tuple, executor: base }, settings, flags);
  const cpu = flags.cpu === undefined ? undefined : settings.cpus.at(-1);
  const ownFolders = isSystemProgram(file) ? [settings.cwd] : [file, settings.cwd];
  const guestRules = guestRulesOf(tuple, base, ownFolders, cpu);
  const launch: Launch = {
    executor: { ...base, guestRules },
    tuple,
    program,
    args,
    env: ownEnvironment(),
    cpu,
    timeoutMs: settings.timeoutMs,
  };

  // A build may run this command once for each of its tests.
  return withEngine(settings, { warn, keepsSupervisor: true }, async (engine) => {
    engine.workspace.onClose(followSuspension());
    await requireCpu(engine.toolRunner, tuple, cpu);
    const { ending, culprit, strayProgram, hasStartedGuest, refusal } = await runOnOwnStreams(
      engine.workspace,
      launch,
      guestRules,
      [ownFolders, repositoryOf(settings.cwd) ?? topOfProject(settings.cwd)].flat(),
      flags.timeout !== undefined,
    );
    if (ending.kind === 'not-started')
      throw new UserError(`cannot start ${name}: ${ending.reason}.`);
    if (strayProgram && isFile(strayProgram) && isBuiltFor(tuple, strayProgram))
      throw new UserError(
        `${name} ran ${shortestPathTo(strayProgram)} with the host's libraries, as it is outside this folder. Run kit-rt exec in a folder that holds it.`,
      );
    if (strayProgram)
      throw new UserError(
        `${name} ran ${shortestPathTo(strayProgram)}, which was not built for ${tuple.name}. Clean the build, and build everything with the compiler that "kit-rt toolchain --tuple ${tuple.name}" prints, generators too.`,
      );
    if (ending.kind === 'exited' && ending.code === 0) {
      if (!hasStartedGuest && !refusal) warn(`${name} started no program for ${tuple.name}`);
      return 0;
    }
    if (ending.kind === 'timed-out')
      complain(`${name} timed out after ${formatDuration(launch.timeoutMs)}`);
    if (culprit) await showStacks(engine, culprit);
    if (ending.kind === 'exited') return ending.code;
    return ending.kind === 'signalled' ? statusOfSignal(ending) : TIMED_OUT;
  });
}

/** Runs a program that only kit-rt can start. It reaches no file above this folder. */
async function execDirectly(
  {
    name,
    file,
    ...parts
  }: Pick<Launch, 'args' | 'tuple' | 'executor'> & { name: string; file: string },
  settings: Settings,
  flags: Flags,
): Promise<number> {
  const { tuple, executor } = parts;
  if (!isBuiltFor(tuple, file))
    throw new UserError(`cannot run ${name}: ${executor.whyNoGuests}. Name the program itself.`);
  const timeoutMs = flags.timeout === undefined ? LONGEST_MS : settings.timeoutMs;
  // The variables take a board's RAM, so only a program that can look one up gets them.
  const env = symbolsOf(file).includes('getenv') ? ownEnvironment() : [];
  const launch = { ...parts, program: file, env, cwd: settings.cwd, timeoutMs };
  return withEngine(settings, { warn, keepsSupervisor: true }, async (engine) => {
    const { outcome, artifacts } = await executor.run(engine.workspace, launch, {
      folder: engine.workspace.newPath(),
      reportsStatus: true,
      isHosted: true,
      wanted: { core: true },
      readInput: () => buffer(process.stdin),
      onOutput: (chunk, descriptor) =>
        (descriptor === 1 ? process.stdout : process.stderr).write(chunk),
    });
    // A status that does not fit in eight bits must not come out as a good one.
    if (outcome.kind === 'exited')
      return outcome.code === (outcome.code & 255) ? outcome.code : 255;
    if (outcome.kind !== 'signalled' && outcome.kind !== 'timed-out')
      throw new UserError(`cannot run ${name}: ${'reason' in outcome ? outcome.reason : ''}.`);
    await showStacks(engine, { launch, ending: outcome, coreFile: artifacts.core });
    return outcome.kind === 'signalled' ? statusOfSignal(outcome) : TIMED_OUT;
  });
}

function statusOfSignal({ signal, number }: { signal: string; number?: number }): number {
  const numbers: Partial<Record<string, number>> = constants.signals;
  return 128 + (number ?? numbers[signal] ?? 0);
}

/** A bare name is a file here, as it is for qemu, or else a command on the `PATH`. */
function findProgram(name: string): string {
  const here = name.includes('/') ? name : `./${name}`;
  if (which(here)) return here;
  if (isFile(here)) throw new UserError(`${name} is not executable. Run "chmod +x" on it.`);
  const found = which(name);
  if (found) return found;
  throw new UserError(`there is no program ${name}. Check the path.`);
}

/** Tuples for one processor can differ in their C library. musl may have yet to be fetched. */
const hasLoader = (tuple: Tuple, loader: string): boolean =>
  isMuslLoader(loader)
    ? tuple.muslFormOf !== undefined
    : isFile((platformOf(tuple).libc.likelyRoot(tuple) ?? '') + loader);

function chooseTuple(name: string, file: string, settings: Settings, flags: Flags): Tuple {
  const alike = [...settings.tuples, ...settings.knownTuples].filter((tuple) =>
    isBuiltFor(tuple, file),
  );
  const loader = unlessThrown(() => loaderOf(readBytes(file)));
  const fitting = (loader && alike.find((tuple) => hasLoader(tuple, loader))) || alike[0];
  const isElf = signatureOfFile(file).startsWith(ELF_MAGIC);
  if (flags.tuples === undefined) {
    if (fitting && symbolsOf(file).includes('__kit_mailbox'))
      throw new UserError(`${name} was built for a board. Name that with --tuple.`);
    if (fitting) return fitting;
    throw new UserError(
      isElf
        ? `${name} is for a processor that no tuple has. "kit-rt tuples" lists them.`
        : `${name} is not an ELF program, so it names no tuple. For a script, give --tuple before its name.`,
    );
  }
  const tuple = onlyTupleOf(settings);
  const lacksMusl = loader && isMuslLoader(loader) && !tuple.muslFormOf && !tuple.own;
  // A tool such as make may run the tuple's programs, but a test that was built for the host must not pass.
  if (!isElf || isSystemProgram(file) || (isBuiltFor(tuple, file) && !lacksMusl)) return tuple;
  const fix = tuple.board
    ? 'Choose another --tuple'
    : `Build it with the compiler that "kit-rt toolchain --tuple ${tuple.name}" prints`;
  throw new UserError(
    `${name} was built for ${fitting?.name ?? 'another processor'}, not ${tuple.name}. ${fix}.`,
  );
}

async function showStacks({ stackReader, settings }: Engine, culprit: Culprit): Promise<void> {
  const { launch, ending } = culprit;
  const { threads, note, cause } = await stackReader.read(culprit);
  const hasCrashed = ending.kind === 'signalled';
  const what = [
    hasCrashed ? `died of ${ending.signal}` : 'was still running',
    cause ?? (hasCrashed && ending.cause),
  ]
    .filter(Boolean)
    .join(': ');
  const showPath = (source: string): string => shortestPathTo(path.resolve(settings.root, source));
  const stacks = threads.map(
    (thread, index) =>
      `${threadTitle(thread, hasCrashed && index === 0)}:\n${indent(drawStack(thread, showPath, true))}`,
  );
  const details = [...stacks, ...(note ? [`stacks: ${note}`] : [])].join('\n');
  complain(`${path.basename(launch.program)} ${what}\n${indent(details)}`);
}
