import { spawnSync } from 'node:child_process';
import { closeSync, fstatSync, mkdirSync, openSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { requirePerl } from '../process/which.ts';
import { realFolderOf, statOf } from './files.ts';

// Node has no flock. A lock belongs to the open file, so it stays ours when Perl exits, and the
// kernel drops it if kit-rt is killed. A file system without locks counts as granting them.
const TRY_FLOCK = 'open F, "<&=3"; exit(!flock(F, 6) && $! == 11 ? 3 : 0)';

/** The real paths of the folders that this process has locked. */
const heldHere = new Set<string>();

/** Locks a folder against other runs. Returns the way to unlock it, or undefined if it is taken. */
export function tryLockFolder(folder: string): (() => void) | undefined {
  const descriptor = openSync(folder, 'r');
  const { status } = spawnSync(requirePerl(), ['-e', TRY_FLOCK], {
    env: {},
    stdio: ['ignore', 'ignore', 'ignore', descriptor],
  });
  // The last holder may have removed the folder.
  if (status === 3 || fstatSync(descriptor).ino !== statOf(folder)?.ino) {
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
