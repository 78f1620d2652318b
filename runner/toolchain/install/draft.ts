// Whatever `setup` puts in a folder of kit-rt's is made whole in a draft, and then moved into place.
// So an interrupted install is never used.
import {
  chmodSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  renameSync,
  rmdirSync,
  rmSync,
} from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { isFolder, tryTo } from '../../host/files/files.ts';
import { tryLockFolder } from '../../host/files/lock.ts';
import { userPackagesFolder } from '../../host/user-packages.ts';
import { Cancelled } from '../../model/errors.ts';
import type { InstallOptions } from './offer.ts';

const LOCK_POLL_MS = 500;

/** Gives `work` a new draft in `folder`, once no other setup is at work, and removes it afterwards. */
export async function withDraft<T>(
  options: InstallOptions,
  work: (draft: string) => Promise<T>,
  folder = userPackagesFolder(),
): Promise<T> {
  const unlock = await lockForSetup(folder, options);
  const removeDrafts = (): void => {
    for (const name of readdirSync(folder).filter((one) => one.startsWith('draft-')))
      rmSync(`${folder}/${name}`, { recursive: true, force: true, maxRetries: 5 });
  };
  try {
    removeDrafts();
    // The name is new each time, since the apt of a setup that was killed may still be writing.
    const draft = mkdtempSync(`${folder}/draft-`);
    // Under root, apt downloads as another user.
    chmodSync(draft, 0o755);
    return await work(draft);
  } finally {
    removeDrafts();
    for (const one of [folder, path.dirname(folder)])
      if (readdirSync(one).length === 0) rmdirSync(one);
    unlock();
  }
}

async function lockForSetup(folder: string, { say, signal }: InstallOptions): Promise<() => void> {
  const fix =
    folder === userPackagesFolder()
      ? 'Set XDG_DATA_HOME to a folder that you can write to.'
      : 'Pass --user.';
  for (let tries = 0; !signal?.aborted; tries++) {
    tryTo(`make ${folder}`, () => mkdirSync(folder, { recursive: true }), fix);
    const unlock = tryLockFolder(folder);
    if (unlock) return unlock;
    if (tries === 0) say('Waiting for another "kit-rt setup" to end');
    await sleep(LOCK_POLL_MS);
  }
  throw new Cancelled();
}

/** Moves a folder out of use in one step. It is deleted with the draft. */
export function retire(folder: string, draft: string): void {
  if (isFolder(folder)) renameSync(folder, `${mkdtempSync(`${draft}/old-`)}/folder`);
}

/** Puts a finished part of the draft in the place of `folder`. */
export function moveIntoUse(made: string, folder: string, draft: string): void {
  retire(folder, draft);
  mkdirSync(path.dirname(folder), { recursive: true });
  renameSync(made, folder);
}
