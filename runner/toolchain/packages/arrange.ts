// Turns unpacked packages into a root that compilers, build systems and qemu can use in any folder.
import {
  mkdirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import path from 'node:path';
import { linkStatOf } from '../../host/files/files.ts';
import { UserError } from '../../model/errors.ts';
import type { Tuple } from '../../model/tuple.ts';
import { entriesBelow, relocateLinkerScripts } from '../install/relocate.ts';
import { mergeFolder } from '../install/unpack.ts';
import { keepInlineFunctions } from './riscv-archives.ts';

/** Debian keeps these in `/usr`, with links at the top. Its packages use both spellings. */
const MERGED = ['bin', 'sbin', 'lib', 'lib32', 'lib64', 'libo32', 'libx32'];
/** qemu looks in the root first, so a `/tmp` or a `/home` there would hide the real one. */
const KEPT = ['usr', 'etc', 'opt'];

const isRealFolder = (folder: string): boolean => linkStatOf(folder)?.isDirectory() ?? false;

/** Where a path of the packages' own system lies, once the top folders are merged into `/usr`. */
const mergedPath = (file: string): string =>
  MERGED.includes(file.split('/')[1] ?? '') ? `/usr${file}` : file;

export function arrangeRoot(root: string, { arch }: Tuple): void {
  if (!isRealFolder(`${root}/usr`))
    throw new UserError("the packages have no folder /usr. Check apt's sources.");
  makeLinksRelative(root);
  for (const name of readdirSync(root)) {
    const entry = `${root}/${name}`;
    if (isRealFolder(entry) && KEPT.includes(name)) continue;
    if (isRealFolder(entry) && MERGED.includes(name)) mergeFolder(entry, `${root}/usr/${name}`);
    else rmSync(entry, { recursive: true });
  }
  for (const name of MERGED.filter((one) => isRealFolder(`${root}/usr/${one}`)))
    symlinkSync(`usr/${name}`, `${root}/${name}`);
  // Without one of its own, the loader would read the host's.
  mkdirSync(`${root}/etc`, { recursive: true });
  rmSync(`${root}/etc/ld.so.cache`, { force: true });
  writeFileSync(`${root}/etc/ld.so.cache`, '');
  relocateLinkerScripts(root);
  for (const { file } of entriesBelow(root).filter(({ isLink }) => !isLink)) {
    relocateDescription(file, root);
    if (arch === 'riscv' && file.endsWith('.a')) keepInlineFunctions(file);
  }
}

/** No link may lead out of the root, since an absolute one means a file of the packages' own system. */
function makeLinksRelative(root: string): void {
  for (const { file } of entriesBelow(root).filter(({ isLink }) => isLink)) {
    const folder = path.dirname(file.slice(root.length));
    const target = path.resolve(folder, readlinkSync(file));
    rmSync(file);
    symlinkSync(path.relative(mergedPath(folder), mergedPath(target)) || '.', file);
  }
}

/** Matches the start of a path such as `/usr/include`, also after `-I` or `-L`, but not of a tool's. */
const SYSTEM_PATH =
  /(?<=[\s"=;:(,]|[\s"=]-[IL]|-isystem)(?=\/usr\/?(?:["\s;)]|$)|\/usr\/(?:include|lib|share)\b|\/lib\/)/gm;

/** Points the files that describe a library at the root, and not at the host's `/usr`. */
function relocateDescription(file: string, root: string): void {
  const folderVariable = /\/pkgconfig\/.*\.pc$/.test(file)
    ? '${pcfiledir}'
    : file.endsWith('.cmake') && '${CMAKE_CURRENT_LIST_DIR}';
  if (!folderVariable) return;
  const top = `${folderVariable}/${path.relative(path.dirname(file), root)}`;
  const text = readFileSync(file, 'latin1');
  writeFileSync(
    file,
    text.replace(SYSTEM_PATH, () => top),
    'latin1',
  );
}
