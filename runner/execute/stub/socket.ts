import { closeSync, openSync } from 'node:fs';
import type { Workspace } from '../../host/process/workspace.ts';

export interface SocketPlace {
  path: string;
  release(): void;
}

/**
 * A place for a unix socket in the scratch folder. A socket's path holds 107 bytes and TMPDIR may
 * be longer, so the path goes through an open descriptor of the folder.
 */
export function newSocketPlace(workspace: Workspace): SocketPlace {
  const folder = openSync(workspace.newFolder(), 'r');
  return { path: `/proc/${process.pid}/fd/${folder}/gdb`, release: () => closeSync(folder) };
}
