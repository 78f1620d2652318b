// Reads the log in which the supervisor's tracer notes every use that a command makes of a file.
import { isUtf8 } from 'node:buffer';
import { forEachMessage } from './messages.ts';
import { USE_ENTRIES } from './protocol.ts';
import { readLog } from './tracer.ts';

/**
 * A `probe` learns only whether a file is there, and a `look` also its size and time. A `move` puts
 * a file, or a whole folder, in that place.
 */
export type UseKind = 'probe' | 'look' | 'read' | 'write' | 'append' | 'move';

export const isWriting = (kind: UseKind): boolean => ['write', 'append', 'move'].includes(kind);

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

export function readFileUses(traceLog: string): FileUses {
  const tasks: TracedTask[] = [];
  const paths: (UsedPath | undefined)[] = [];
  const uses: [TracedTask, UseKind, UsedPath][] = [];
  forEachMessage(readLog(`${traceLog}.uses`), USE_ENTRIES, ({ kind, number, bytes }) => {
    const text = (encoding: BufferEncoding): string =>
      bytes.toString(encoding, 0, bytes.length - 1);
    if (kind === 'present' || kind === 'absent') {
      if (isUtf8(bytes)) paths[number] = { name: text('utf8'), wasThere: kind === 'present' };
      return;
    }
    const task = (tasks[number] ??= { command: number === 0 ? undefined : '', hasFailed: false });
    if (kind === 'command') task.command = text('latin1');
    else if (kind === 'failed') task.hasFailed = true;
    else if (kind === 'unknown') task.unknownInput = text('utf8');
    else {
      const used = paths[Number(text('latin1'))];
      if (used) uses.push([task, kind, used]);
      else task.unknownInput = 'a file whose name is not UTF-8';
    }
  });
  return {
    tasks: Object.values(tasks),
    forEach: (visit) => uses.forEach(([task, kind, used]) => visit(task, kind, used)),
  };
}
