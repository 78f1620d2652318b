import { once } from 'node:events';
import { mkdirSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { readHeader } from '../../binary/elf.ts';
import { PT_INTERP, segmentsOfFile } from '../../binary/segments.ts';
import { isFolder, readBytes } from '../../host/files/files.ts';
import { runAttached } from '../../host/process/spawn.ts';
import type { Workspace } from '../../host/process/workspace.ts';
import { unique } from '../../model/collections.ts';
import type { Launch } from '../executor.ts';
import type { Connection } from './connection.ts';
import { bytesOfEscaped } from './packets.ts';
import { withRelay } from './relay.ts';
import { withStubSession, withWaitingStub } from './session.ts';

export interface GdbSession {
  /** The path of gdb, and the folder from which the relative paths of source files count. */
  gdb: string;
  cwd: string;
  /** The function at which the program first stops. */
  entryPoint: string;
  /** Source folders whose path in the debug information differs from their real path. */
  sourceFolders: { recorded: string; real: string }[];
  /** Receives the program's standard output and standard error. */
  onOutput: (chunk: Buffer) => void;
  signal: AbortSignal;
}

/** Folders are merged this deep, which reaches the files in `/usr/local/lib/TRIPLE`. */
const MERGED_LEVELS = 4;
/** Merging these folders would take thousands of links, and find no library. */
const HOLDS_NO_LIBRARIES = new Set(['bin', 'sbin', 'include', 'share', 'dev', 'proc', 'sys']);
const LINUX_FEATURE = 'org.gnu.gdb.i386.linux';
/** The one register of that feature, keyed by `e_machine`. */
const LINUX_REGISTERS: Record<number, string> = {
  3: '<reg name="orig_eax" bitsize="32"/>',
  62: '<reg name="orig_rax" bitsize="64"/>',
};

/**
 * Hands the terminal to gdb, with the program stopped at its entry point, and returns gdb's exit
 * status.
 */
export async function runUnderGdb(
  workspace: Workspace,
  launch: Launch,
  session: GdbSession,
): Promise<number> {
  const options = { onStdout: session.onOutput, redirections: '2>&1' };
  const setUp = [
    `set sysroot ${sysrootOf(workspace, launch)}`,
    ...(await linuxRegisterCommands(workspace, launch)),
  ];
  // gdb looks in its own folder for a library that the program loaded by a relative path.
  const cwd = launch.cwd ?? session.cwd;
  return withWaitingStub(workspace, launch, options, (stub) =>
    withRelay(workspace, stub, (socketPath) =>
      attach(gdbCommandOf(session, launch.program, setUp, socketPath), cwd, session.signal),
    ),
  );
}

/**
 * qemu looks for a library below the library root first, and then at the path itself. gdb looks
 * only below its sysroot, so it gets a folder of links in which the root is laid over the host.
 */
function sysrootOf(workspace: Workspace, { executor: { libraryRoot } }: Launch): string {
  if (libraryRoot === undefined || !isFolder(libraryRoot)) return '/';
  const sysroot = workspace.newPath();
  overlay(path.resolve(libraryRoot), '/', sysroot, MERGED_LEVELS);
  return sysroot;
}

/** Makes `merged` show what `upper` holds, and what `lower` holds under the other names. */
function overlay(upper: string, lower: string, merged: string, levels: number): void {
  const [above, below] = [upper, lower].map(namesIn);
  if (!above || !below || levels < 0) return symlinkSync(upper, merged);
  mkdirSync(merged);
  for (const name of unique([...above, ...below])) {
    const [inLower, link] = [path.join(lower, name), path.join(merged, name)];
    if (!above.has(name)) symlinkSync(inLower, link);
    else
      overlay(
        path.join(upper, name),
        inLower,
        link,
        HOLDS_NO_LIBRARIES.has(name) ? -1 : levels - 1,
      );
  }
}

/** Gives undefined for anything but a folder that can be read. */
function namesIn(folder: string): Set<string> | undefined {
  try {
    return new Set(readdirSync(folder));
  } catch {
    return undefined;
  }
}

/**
 * On x86, gdb ignores shared libraries unless the target's description has Linux's own register,
 * which older versions of qemu leave out. These commands give gdb a description that has it.
 */
async function linuxRegisterCommands(workspace: Workspace, launch: Launch): Promise<string[]> {
  const program = readBytes(launch.program);
  const header = readHeader(program);
  const register = LINUX_REGISTERS[header.machine];
  const isDynamic = segmentsOfFile(program, header).some(({ type }) => type === PT_INTERP);
  if (!register || !isDynamic) return [];
  // The program is killed before its first instruction, so this extra start has no side effects.
  const description = await withStubSession(workspace, launch, ({ stub }) =>
    readDescription(stub, 'target.xml'),
  );
  if (description.includes(LINUX_FEATURE) || !description.includes('</target>')) return [];
  const file = workspace.newPath();
  const feature = `<feature name="${LINUX_FEATURE}">${register}</feature>`;
  writeFileSync(file, description.replace('</target>', `${feature}</target>`));
  // qemu would refuse a request for that register, and sends all the others together anyway.
  return [`set tdesc filename ${file}`, 'set remote fetch-register-packet off'];
}

/** Reads a file of the stub's target description, with the files that it includes put in place. */
async function readDescription(stub: Connection, name: string): Promise<string> {
  let text = '';
  for (let reply = 'm'; reply.startsWith('m');) {
    reply = await stub.request(`qXfer:features:read:${name}:${text.length.toString(16)},400`);
    text += Buffer.from(bytesOfEscaped(reply.slice(1))).toString('latin1');
  }
  for (const [element, included = ''] of text.matchAll(/<xi:include href="([^"]+)"\/>/g)) {
    const content = await readDescription(stub, included);
    text = text.replace(element, () => content);
  }
  return text.replace(/<\?xml[^>]*>|<!DOCTYPE[^>]*>/g, '');
}

function gdbCommandOf(
  { gdb, cwd, entryPoint, sourceFolders }: GdbSession,
  program: string,
  setUp: string[],
  socketPath: string,
): string[] {
  const quoted = (folder: string): string => `"${folder.replace(/["\\]/g, '\\$&')}"`;
  const commands = [
    ...sourceFolders.map(({ recorded, real }) => `set substitute-path ${recorded} ${quoted(real)}`),
    ...setUp,
    `target remote ${socketPath}`,
    // The entry point may be in a library that is not loaded yet, as a test framework's `main` is.
    `with breakpoint pending on -- tbreak ${entryPoint}`,
    'continue',
  ];
  return [
    gdb,
    '--quiet',
    `--directory=${cwd}`,
    program,
    ...commands.flatMap((command) => ['-ex', command]),
  ];
}

/** Runs gdb on the terminal. While it runs, Ctrl-C interrupts the case instead of kit-rt. */
async function attach(command: string[], cwd: string, signal: AbortSignal): Promise<number> {
  const listeners = process.listeners('SIGINT');
  const ignore = (): void => {};
  process.on('SIGINT', ignore);
  for (const listener of listeners) process.off('SIGINT', listener);
  try {
    // An abort need not kill gdb here. Closing the workspace kills any process whose command line
    // names the scratch folder, as gdb's does.
    const aborted = once(signal, 'abort').then(() => 1);
    return await Promise.race([runAttached(command, { cwd }), aborted]);
  } finally {
    for (const listener of listeners) process.on('SIGINT', listener);
    process.off('SIGINT', ignore);
  }
}
