import { chmodSync, lstatSync, mkdirSync, readdirSync, renameSync, rmSync } from 'node:fs';
import path from 'node:path';
import { linkStatOf } from '../../host/files/files.ts';
import { runAttached } from '../../host/process/spawn.ts';
import { Cancelled, UserError } from '../../model/errors.ts';
import type { InstallOptions } from './offer.ts';

const SET_ID_BITS = 0o6000;

/** The first argument is the package, the second the folder, and the rest are the members to unpack. */
const UNPACK_MEMBERS =
  'p=$1 f=$2; shift 2; mkdir "$f" && dpkg-deb --fsys-tarfile "$p" | tar -x -C "$f" --no-same-owner --wildcards "$@"';

/** Narrows an unpacking to some of each package's files. */
interface WantedMembers {
  /** Gives tar's patterns for the package of this name. */
  of: (name: string) => string[];
  /** What to do if a package lacks one. */
  fix: string;
}

/** apt names a download `NAME_VERSION_ARCH.deb`, and escapes the colon of a version. */
export function packageOfArchive(archive: string): [name: string, version: string] {
  const [name = '', version = ''] = path.basename(archive).split('_');
  return [name, decodeURIComponent(version)];
}

/** Puts the files of these packages into `folder`, and runs none of their scripts. */
export async function unpack(
  archives: string[],
  folder: string,
  { say, signal }: InstallOptions,
  members?: WantedMembers,
): Promise<void> {
  for (const [index, archive] of archives.entries()) {
    const [name] = packageOfArchive(archive);
    say(`Unpacking ${name} (${index + 1}/${archives.length})`);
    // In one folder, tar would write through a link that an earlier package has made, to anywhere.
    const alone = `${folder}.${index}`;
    const command = members
      ? ['sh', '-c', UNPACK_MEMBERS, 'sh', archive, alone, ...members.of(name)]
      : ['dpkg-deb', '--extract', archive, alone];
    if ((await runAttached(command, { signal })) !== 0) {
      if (signal?.aborted) throw new Cancelled();
      const fix = members?.fix ?? 'Mend what is reported above, and try again.';
      throw new UserError(`${name} could not be unpacked, and nothing was installed. ${fix}`);
    }
    mergeFolder(alone, folder);
  }
}

/** Moves all that is in `from` into `to`, and follows no link. A folder wins over any other file. */
export function mergeFolder(from: string, to: string): void {
  if (!linkStatOf(to)?.isDirectory()) {
    rmSync(to, { force: true });
    mkdirSync(to);
  }
  chmodSync(from, 0o700);
  for (const name of readdirSync(from)) {
    const [source, target] = [`${from}/${name}`, `${to}/${name}`];
    const stats = lstatSync(source);
    if (stats.isFile() && stats.mode & SET_ID_BITS) chmodSync(source, stats.mode & ~SET_ID_BITS);
    if (stats.isDirectory()) mergeFolder(source, target);
    else if (!linkStatOf(target)?.isDirectory()) renameSync(source, target);
  }
  rmSync(from, { recursive: true });
}
