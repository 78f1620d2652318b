// Keeps the part of apt's lists of files that a hint needs, since `test` fetches nothing.
import { mkdirSync } from 'node:fs';
import path from 'node:path';
import { isFile, namesIn, replaceFile, statOf } from '../../host/files/files.ts';
import { outputLinesOf } from '../../host/process/spawn.ts';
import { fileListsFolder } from '../../host/user-packages.ts';
import type { PrivateApt } from '../install/private-apt.ts';

const OLDEST_MS = 30 * 24 * 60 * 60_000;

/** Matches headers, libraries, and the files by which pkg-config and CMake know a library. */
const SOUGHT_FILE = String.raw`^usr/(include/([^/]+/){0,3}[^/ ]+|lib/([^/]+/)?lib[^/]+\.(so|a)|(lib|share)/.*(\.pc|[Cc]onfig\.cmake)) `;
/** apt-helper reads whatever compression apt has chosen. */
const FILTER_SCRIPT =
  'pattern=$1; shift; /usr/lib/apt/apt-helper cat-file "$@" | LC_ALL=C grep -aE "$pattern"';

const fileListOf = (codename: string): string => `${fileListsFolder()}/${codename}`;

export const needsFileList = (codename: string): boolean =>
  Date.now() - (statOf(fileListOf(codename))?.mtimeMs ?? 0) > OLDEST_MS;

/** Each line that it writes is a path, a space and a package. A source need not have such lists. */
export async function writeFileList(apt: PrivateApt, codename: string): Promise<void> {
  const question = ['indextargets', '--format', '$(FILENAME)', 'Identifier: Contents-deb'];
  const lists = (await apt.ask('apt-get', ...question)).filter(isFile);
  if (lists.length === 0) return;
  const rows = await outputLinesOf('sh', ['-c', FILTER_SCRIPT, 'sh', SOUGHT_FILE, ...lists]);
  const lines = rows.flatMap((row) => {
    const [, file, owners = ''] = /^(\S+) +(\S+)$/.exec(row) ?? [];
    return file ? owners.split(',').map((owner) => `/${file} ${path.basename(owner)}\n`) : [];
  });
  mkdirSync(fileListsFolder(), { recursive: true });
  replaceFile(fileListOf(codename), lines.join(''));
}

/** Gives the path of this release's list, or else of another's, since few names differ. */
export const fileListFor = (codename: string): string | undefined =>
  [codename, ...namesIn(fileListsFolder())].map(fileListOf).find(isFile);
