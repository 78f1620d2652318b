// A test that is expected to fail would pass if its program could not even be loaded. A script can
// hide the complaint, so the loader is asked.
import path from 'node:path';
import { isMuslLoader, loaderOf } from '../../binary/segments.ts';
import { stampOf } from '../../host/cache/digest.ts';
import { isFile, isFolder, readBytes } from '../../host/files/files.ts';
import type { FinishedProcess } from '../../host/process/child.ts';
import type { TracedGuest } from '../../host/process/tracer.ts';
import type { Workspace } from '../../host/process/workspace.ts';
import { memo } from '../../model/collections.ts';
import { Cancelled, unlessThrown } from '../../model/errors.ts';
import type { Executor } from '../executor.ts';
import { emulatorFor } from '../start.ts';

/** qemu, by its version, and the dynamic loader exit with these when they cannot load a program. */
const CODES_OF_FAILED_LOAD = [1, 127, 255];
const LISTING_MS = 60_000;

const answers = new Map<string, Promise<string | undefined>>();

/** The end of a qemu command with which the loader lists a program's libraries, and runs none of its code. */
function listingOf(program: string, { libraryRoot = '' }: Executor): string[] | undefined {
  const loader = unlessThrown(() => loaderOf(readBytes(program)));
  if (loader === undefined) return undefined;
  if (!isMuslLoader(loader)) return ['-E', 'LD_TRACE_LOADED_OBJECTS=1', program];
  // With no such loader, qemu cannot start the program, and says so.
  const file = [libraryRoot + loader, loader].find(isFile);
  return file ? [file, '--list', program] : [program];
}

async function askLoader(
  workspace: Workspace,
  executor: Executor,
  { program, cwd }: TracedGuest,
  loaderEnv: string[],
): Promise<string | undefined> {
  const listing = listingOf(program, executor);
  if (!listing) return undefined;
  const variables = loaderEnv.flatMap((pair) => ['-E', pair]);
  const { ending, stdout, stderr } = await workspace.launch(
    [...emulatorFor(executor, undefined), ...variables, ...listing],
    { cwd: isFolder(cwd) ? cwd : '/', env: {}, timeoutMs: LISTING_MS },
  ).finished;
  if (ending.kind === 'cancelled') throw new Cancelled();
  const missing =
    /^\s*(\S+) => not found/m.exec(stdout.text())?.[1] ??
    /^Error loading shared library (\S+): No such/m.exec(stderr.text())?.[1];
  if (missing) return `${missing} was not found`;
  const hasFailed = ending.kind === 'exited' && ending.code !== 0;
  return hasFailed ? stderr.text().trim().split('\n').at(-1) : undefined;
}

/** Says why one of the guests could not be loaded, if one could not. */
export async function whyUnloadable(
  workspace: Workspace,
  executor: Executor,
  guests: TracedGuest[],
  { ending, stdout, stderr }: FinishedProcess,
): Promise<string | undefined> {
  const [emulator] = executor.emulator;
  // The tracer may be gone before it has logged how the command's own process ended.
  const lastCode = ending.kind === 'exited' ? ending.code : 0;
  const failed = guests.filter(({ isRunning, exitCode = isRunning ? lastCode : 0 }) =>
    CODES_OF_FAILED_LOAD.includes(exitCode),
  );
  if (emulator === undefined || failed.length === 0) return undefined;
  const lead = `${path.basename(emulator)}: `;
  const complaint = [stderr, stdout]
    .flatMap((stream) => stream.text().split('\n'))
    .find((line) => line.startsWith(lead) && !line.startsWith(`${lead}warning`));
  if (complaint) return complaint;
  // Only qemu has the option that gives a variable to the program alone.
  if (!executor.argv0Option) return undefined;
  for (const guest of failed.filter(({ program }) => isFile(program))) {
    const loaderEnv = guest.env.filter((pair) => /^LD_LIBRARY_PATH=[^,]*$/.test(pair));
    const key = JSON.stringify([guest.program, stampOf(guest.program), guest.cwd, loaderEnv]);
    const reason = await memo(answers, key, () => askLoader(workspace, executor, guest, loaderEnv));
    if (reason) return `cannot load ${path.basename(guest.program)}: ${reason}`;
  }
  return undefined;
}
