import { spawnSync } from 'node:child_process';
import { closeSync, fstatSync, mkdirSync, openSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { UserError } from '../../model/errors.ts';
import { which } from '../process/which.ts';
import { realFolderOf, statOf } from './files.ts';

/** `flock -n` exits with this, and says nothing, if another process has the lock. */
const STATUS_TAKEN = 1;

/**
 * Node has no flock. A lock belongs to the open file, so it stays ours when the command exits, and
 * the kernel drops it if kit-rt is killed. A file system without locks counts as granting them.
 */
function tryFlock(descriptor: number): boolean {
  const flock = which('/usr/bin/flock') ?? which('flock');
  if (!flock)
    throw new UserError('flock, which keeps two runs apart, was not found. Install util-linux.');
  const { status, signal, stderr } = spawnSync(flock, ['-n', '3'], {
    env: {},
    stdio: ['ignore', 'ignore', 'pipe', descriptor],
  });
  return signal === null && (status !== STATUS_TAKEN || stderr.length > 0);
}

/** The real paths of the folders that this process has locked. */
const heldHere = new Set<string>();

/** Locks a folder against other runs. Returns the way to unlock it, or undefined if it is taken. */
export function tryLockFolder(folder: string): (() => void) | undefined {
  const descriptor = openSync(folder, 'r');
  // The last holder may have removed the folder.
  if (!tryFlock(descriptor) || fstatSync(descriptor).ino !== statOf(folder)?.ino) {
    closeSync(descriptor);
    return undefined;
  }
  const real = realFolderOf(folder);
  heldHere.add(real);
  return () => {
    heldHere.delete(real);
    closeSync(descriptor);
  };
}

/** Something else may hold the folder's lock for good, so the wait for it has an end. */
const MOST_TRIES = 100;

/**
 * Does a short piece of work while no other run does one in the same folder. Returns false, with the
 * work undone, if the folder stays locked.
 */
export async function withFolderLock(folder: string, work: () => void): Promise<boolean> {
  mkdirSync(folder, { recursive: true });
  for (let tries = 0; tries < MOST_TRIES; tries++) {
    // The work never yields, so a lock that this process already holds protects it too.
    const unlock = heldHere.has(realFolderOf(folder)) ? () => {} : tryLockFolder(folder);
    if (unlock) {
      try {
        work();
        return true;
      } finally {
        unlock();
      }
    }
    await sleep(50);
  }
  return false;
}
