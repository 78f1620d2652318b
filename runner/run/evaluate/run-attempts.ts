import { writeFileSync } from 'node:fs';
import path from 'node:path';
import type { Program } from '../../build/build.ts';
import { nameAddresses } from '../../diagnose/stacks/markup.ts';
import { innerReaderFor } from '../../frameworks/inner-reader.ts';
import { readBytes, statOf } from '../../host/files/files.ts';
import { isInside } from '../../host/files/paths.ts';
import type { Slot } from '../../host/process/slots.ts';
import { removeTree, type Workspace } from '../../host/process/workspace.ts';
import { AttemptJudge, type AttemptRules } from '../../judge/attempts.ts';
import { LARGEST_OUTPUT } from '../../judge/expected-output.ts';
import { judgeProgram, type Judgement } from '../../judge/verdict.ts';
import { UserError } from '../../model/errors.ts';
import { StreamCapture } from '../../model/stream-capture.ts';
import type { Execution } from '../../platforms/executor.ts';
import { launchOf, type ExecutionCheck, type RunnableJob } from '../../sources/job.ts';
import type { Engine } from '../engine.ts';

const ONCE: AttemptRules = { repeat: 1, retries: 0, update: false };

/** How the runtime marks an address in the output, for kit-rt to replace with a function's name. */
const ADDRESS_MARKUP = '{{kit:';

/** The folder inside a test's folder in which an attempt runs. No program has such a name. */
const runFolderIn = (folder: string, attempt: number): string => `${folder}/.run.${attempt}`;

export interface AttemptOptions {
  /** Is called when the program is built and about to run. */
  onStart?: () => void;
  /** Runs the program once whatever the settings say, and does not diagnose a failed run. */
  isVerdictOnly?: boolean;
  /** Logs the system calls of a run that is only for its verdict. */
  wantsStrace?: boolean;
}

export interface AttemptMeans {
  check: ExecutionCheck | undefined;
  slot: Slot;
}

/** Runs a built program until the judge has seen enough. `folder` is the test's scratch folder. */
export async function runAttempts(
  { settings, workspace }: Engine,
  job: RunnableJob,
  program: Program,
  folder: string,
  { onStart, isVerdictOnly, wantsStrace, check, slot }: AttemptOptions & AttemptMeans,
): Promise<Judgement<Execution>> {
  const [{ test, executor }, { root }] = [job, settings];
  const { outputFile, xfail, ending } = test.expectation;
  const rules = isVerdictOnly ? ONCE : settings;
  const launch = launchOf(job, program);
  const { frameworks, reportsStatus } = program;
  const reader = innerReaderFor({ test, launch, frameworks, root, folder, workspace });
  const mayNeedStacks =
    !isVerdictOnly && (xfail === undefined || !!reader) && ending?.kind !== 'signal';
  // A core would hold AddressSanitizer's shadow, which is gigabytes of memory.
  const mayLeaveCore = !program.mayChangeFolder && !test.sources.sanitizers?.includes('address');
  const wanted = {
    core: mayNeedStacks && mayLeaveCore,
    strace: isVerdictOnly ? wantsStrace : settings.strace,
    counts: test.sources.hasCoverage,
  };
  // A test can alter or remove its own copy of the program, which a later attempt must get as built.
  const mayRunAgain = rules.repeat > 1 || rules.retries > 0;
  const asBuilt = mayRunAgain && isInside(folder, program.file) && readBytes(program.file);
  const expected = outputFile === undefined ? undefined : readExpected(outputFile, root);
  const judge = new AttemptJudge<Execution>(test, expected, rules);

  const { sharedCores } = slot;
  if (!sharedCores) onStart?.();
  for (let attempt = 1; ; attempt++) {
    const start = { runFolder: runFolderIn(folder, attempt), notBefore: Date.now() };
    const ran = await executor.run(
      workspace,
      { ...launch, env: [...launch.env, ...(reader?.env ?? [])] },
      {
        folder: start.runFolder,
        reportsStatus,
        isHosted: test.mode === 'hosted',
        wanted,
        stdoutLimit: reader?.stdoutLimit ?? judge.stdoutLimit,
        queue: sharedCores ? { sharedCores, onStart } : undefined,
      },
    );
    // Each of these may run further commands.
    if (check ?? reader ?? hasAddresses(ran)) await slot.makeOwn();
    const execution = await withAddressesNamed(workspace, (await check?.(ran)) ?? ran, program);
    const last = judge.add(execution, await reader?.read(execution, start));
    if (last) return judgeProgram(test, last, expected, { update: rules.update, root });
    removeTree(runFolderIn(folder, attempt));
    if (asBuilt) restore(program.file, asBuilt);
  }
}

export function readExpected(file: string, root: string): Buffer {
  if ((statOf(file)?.size ?? 0) <= LARGEST_OUTPUT) return readBytes(file);
  throw new UserError(
    `${path.relative(root, file)} is over the limit of 16 MB for expected output. Print a checksum instead.`,
  );
}

/** In the output of a traced command, nothing says which program an address belongs to. */
const hasAddresses = ({ stdout, guests }: Execution): boolean =>
  !guests && stdout.isWhole && stdout.bytes().includes(ADDRESS_MARKUP);

async function withAddressesNamed(
  workspace: Workspace,
  execution: Execution,
  { file }: Program,
): Promise<Execution> {
  if (!hasAddresses(execution)) return execution;
  const named = await nameAddresses(workspace, execution.stdout.bytes(), file);
  return { ...execution, stdout: StreamCapture.of(named) };
}

function restore(program: string, bytes: Buffer): void {
  removeTree(program);
  writeFileSync(program, bytes, { mode: 0o755 });
}
