// Reads the log in which tracer-files.pl notes every use that a command makes of a file.
import { isUtf8 } from 'node:buffer';
import { isFile, readBytes } from '../files/files.ts';

/**
 * A `probe` learns only whether a file is there, and a `look` also its size and time. A `move` puts
 * a file, or a whole folder, in that place.
 */
export type UseKind = 'probe' | 'look' | 'read' | 'write' | 'append' | 'move';

export const isWriting = (kind: UseKind): boolean => ['write', 'append', 'move'].includes(kind);

const KINDS: Partial<Record<string, UseKind>> = {
  p: 'probe',
  l: 'look',
  r: 'read',
  w: 'write',
  a: 'append',
  m: 'move',
};

/** The command's own process, or one of its children with all that the child started. */
export interface TracedTask {
  /** It is undefined for the command's own process. */
  command: string | undefined;
  hasFailed: boolean;
  /** Something that it used whose state cannot be known, such as the network. */
  unknownInput?: string;
}

export interface UsedPath {
  /** The absolute path as the program spelt it, perhaps with links and `..` in it. */
  name: string;
  /** Whether it existed when it was first used. */
  wasThere: boolean;
}

export interface FileUses {
  tasks: TracedTask[];
  /** Calls `visit` for each use in order. A task's later uses of the same kind are left out. */
  forEach(visit: (task: TracedTask, kind: UseKind, path: UsedPath) => void): void;
}

/** Each entry is a letter, a number, and some bytes after their length. */
function forEachEntry(
  log: Buffer,
  visit: (letter: string, number: number, start: number, end: number) => void,
): void {
  for (let at = 0; at + 9 <= log.length;) {
    const end = at + 9 + log.readUInt32BE(at + 5);
    if (end <= log.length)
      visit(String.fromCharCode(log.readUInt8(at)), log.readUInt32BE(at + 1), at + 9, end);
    at = end;
  }
}

export function readFileUses(traceLog: string): FileUses {
  const file = `${traceLog}.uses`;
  const log = isFile(file) ? readBytes(file) : Buffer.alloc(0);
  const tasks: TracedTask[] = [];
  const paths: (UsedPath | undefined)[] = [];
  const taskNumbered = (number: number): TracedTask =>
    (tasks[number] ??= { command: number === 0 ? undefined : '', hasFailed: false });
  forEachEntry(log, (letter, number, start, end) => {
    if (letter === 'P' || letter === 'A') {
      const name = log.subarray(start, end);
      if (isUtf8(name)) paths[number] = { name: name.toString(), wasThere: letter === 'P' };
      return;
    }
    const task = taskNumbered(number);
    if (letter === 'C') task.command = log.toString('latin1', start, end);
    else if (letter === 'F') task.hasFailed = true;
    else if (letter === 'U') task.unknownInput = log.toString('utf8', start, end);
    else if (!paths[log.readUInt32BE(start)]) task.unknownInput = 'a file whose name is not UTF-8';
  });
  return {
    tasks: Object.values(tasks),
    forEach: (visit) =>
      forEachEntry(log, (letter, number, start) => {
        const kind = KINDS[letter];
        const path = kind && paths[log.readUInt32BE(start)];
        if (kind && path) visit(taskNumbered(number), kind, path);
      }),
  };
}
