import { chmodSync, lstatSync, mkdirSync, readdirSync, renameSync, rmSync } from 'node:fs';
import path from 'node:path';
import { linkStatOf } from '../../host/files/files.ts';
import { runAttached } from '../../host/process/spawn.ts';
import { UserError } from '../../model/errors.ts';
import type { InstallOptions } from './offer.ts';

const SET_ID_BITS = 0o6000;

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
): Promise<void> {
  for (const [index, archive] of archives.entries()) {
    const [name] = packageOfArchive(archive);
    say(`Unpacking ${name} (${index + 1}/${archives.length})`);
    // In one folder, tar would write through a link that an earlier package has made, to anywhere.
    const alone = `${folder}.${index}`;
    if ((await runAttached(['dpkg-deb', '--extract', archive, alone], { signal })) !== 0) {
      throw new UserError(
        `${name} could not be unpacked, and nothing was installed. Mend what is reported above, and try again.`,
      );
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
