// Keeps the part of apt's lists of files that a hint needs, since `test` fetches nothing.
import { mkdirSync } from 'node:fs';
import path from 'node:path';
import { replaceFile, statOf } from '../../host/files/files.ts';
import { outputLinesOf } from '../../host/process/spawn.ts';
import { fileListFolder } from '../../host/user-packages.ts';
import type { InstallOptions } from '../install/offer.ts';
import type { PrivateApt } from '../install/private-apt.ts';

const OLDEST_MS = 30 * 24 * 60 * 60_000;

/** Matches headers, libraries, and the files by which pkg-config and CMake know a library. */
const SOUGHT_FILE = String.raw`^usr/(include/([^/]+/){0,3}[^/ ]+|lib/([^/]+/)?lib[^/]+\.(so|a)|(lib|share)/.*(\.pc|[Cc]onfig\.cmake)) `;
/** apt-helper reads whatever compression apt has chosen. */
const FILTER_SCRIPT =
  'pattern=$1; shift; /usr/lib/apt/apt-helper cat-file "$@" | LC_ALL=C grep -aE "$pattern"';

/** Each line is a path, a space and a package. One release's list serves all, since few names differ. */
export const fileListPath = (): string => `${fileListFolder()}/files.txt`;

/** Writes the list, unless there is a recent one. A source need not have what that takes. */
export async function updateFileList(apt: PrivateApt, { say }: InstallOptions): Promise<void> {
  if (Date.now() - (statOf(fileListPath())?.mtimeMs ?? 0) < OLDEST_MS) return;
  say("Fetching the list of each package's files, for hints");
  const lists = await apt.fetchContents();
  if (lists.length === 0) return;
  const rows = await outputLinesOf('sh', ['-c', FILTER_SCRIPT, 'sh', SOUGHT_FILE, ...lists]);
  const lines = rows.flatMap((row) => {
    const [, file, owners = ''] = /^(\S+) +(\S+)$/.exec(row) ?? [];
    return file ? owners.split(',').map((owner) => `/${file} ${path.basename(owner)}\n`) : [];
  });
  mkdirSync(fileListFolder(), { recursive: true });
  replaceFile(fileListPath(), lines.join(''));
}
