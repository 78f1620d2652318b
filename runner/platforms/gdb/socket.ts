import { closeSync, openSync } from 'node:fs';
import type { Workspace } from '../../host/process/workspace.ts';

export interface SocketAddress {
  path: string;
  release(): void;
}

/**
 * Reserves a path for a Unix socket in the scratch folder. Socket paths are limited to 107 bytes
 * and TMPDIR may be longer, so the path goes through an open descriptor of the folder in /proc.
 */
export function newSocketAddress(workspace: Workspace): SocketAddress {
  const folder = openSync(workspace.newFolder(), 'r');
  return { path: `/proc/${process.pid}/fd/${folder}/gdb`, release: () => closeSync(folder) };
}
