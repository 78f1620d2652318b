// Remembers the optional needs that apt has no package for, so that the next `setup` need not ask it.
import { isFolder, readText, replaceFile, statOf } from '../../host/files/files.ts';
import { userPackagesFolder } from '../../host/user-packages.ts';
import { unique } from '../../model/collections.ts';
import { unlessThrown } from '../../model/errors.ts';
import { namesOfNeeds, type PackageNeed } from './offer.ts';

const OLDEST_MS = 7 * 24 * 60 * 60_000;

const listFile = (): string => `${userPackagesFolder()}/unoffered.txt`;

function remembered(): string[] {
  const isRecent = Date.now() - (statOf(listFile())?.mtimeMs ?? 0) < OLDEST_MS;
  return isRecent ? readText(listFile()).split('\n') : [];
}

export const isKnownUnoffered = ({ what, isOptional }: PackageNeed): boolean =>
  isOptional === true && remembered().includes(what);

/** It makes no folder for this alone, and does without if it cannot write. */
export function rememberUnoffered(needs: PackageNeed[]): void {
  if (needs.length === 0 || !isFolder(userPackagesFolder())) return;
  const names = unique([...remembered(), ...namesOfNeeds(needs)]);
  unlessThrown(() => replaceFile(listFile(), names.join('\n')));
}
