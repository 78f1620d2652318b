// qemu gives a guest the host's file wherever the folder of `-L` has none. The guest's loader thus
// reads the host's /etc/ld.so.cache and searches the host's folders, and may take a library there.
import {
  lstatSync,
  mkdirSync,
  readdirSync,
  readlinkSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import path from 'node:path';
import { digestOf } from '../../host/cache/digest.ts';
import { isFile, isFolder, readStart } from '../../host/files/files.ts';
import { isInside } from '../../host/files/paths.ts';
import { hasMusl, hostedSysrootOf, type Tuple } from '../../model/tuple.ts';
import { hostLibrariesFor, hostPluginsFor } from './host-libraries.ts';
import { keptFolder } from './kept-folder.ts';
import { mendedLibmOf, needsMendedLibm, SHARED_LIBM } from './mended-libm.ts';

const PRELOAD_LIST = '/etc/ld.so.preload';
const MULTIARCH_FOLDER = /^(?:\/usr)?\/lib\/[^/]+-linux-[^/]+\//;
const DECOY = 'decoy';
const DECOY_BYTES = 1024;
const ELF_MACHINE_AT = 18;

/** Maps each path that a guest sees to a file or folder on the host, or to `DECOY`. */
type Links = Map<string, string>;

/**
 * Gives the folder for `-L`. That is `root`, unless the host has libraries that the tuple's loader
 * would take. It is then a folder of links into `root`, with a decoy in the place of each of those.
 * A mended libm takes the place of the original in the same way.
 */
export function libraryPrefixFor(tuple: Tuple, root: string): string {
  const libraries = librariesToHide(tuple, root);
  // musl's loader does not look at a library's processor, and would map the decoy.
  const decoy = hasMusl(tuple) ? '/dev/null' : DECOY;
  const links: Links = new Map(libraries.map((file) => [file, fileIn(root, file) ?? decoy]));
  if (isFile(PRELOAD_LIST) && !isFile(root + PRELOAD_LIST)) links.set(PRELOAD_LIST, '/dev/null');
  const libm = needsMendedLibm(tuple) && mendedLibmOf(`${root}/lib`);
  if (libm) links.set(`/lib/${SHARED_LIBM}`, `${libm}/${SHARED_LIBM}`);
  return links.size === 0 ? root : prefixWith(withRestOf(root, links), libraries[0]);
}

/** A folder for `-L` that only hides these libraries, for a static program that calls `dlopen`. */
export const prefixHiding = (libraries: string[]): string =>
  prefixWith(new Map(libraries.map((file) => [file, DECOY])), libraries[0]);

function librariesToHide(tuple: Tuple, root: string): string[] {
  const libraries = hostLibrariesFor(tuple).filter((file) => !isInside(root, file));
  if (hostedSysrootOf(tuple))
    return libraries.length > 0
      ? [...libraries, ...hostPluginsFor(tuple).filter((file) => !isInside(root, file))]
      : [];
  const has = (name: string): boolean =>
    ['lib', 'lib64'].some((folder) => isFile(`${root}/${folder}/${name}`));
  // A root with no C library leaves the tuple to the system's own.
  if (!has('libc.so.6')) return [];
  // The compiler links with multiarch libraries, so those that the root lacks are the tuple's too.
  return libraries.filter((file) => !MULTIARCH_FOLDER.test(file) || has(path.basename(file)));
}

/** An absolute link in a system's root means a file of that root, and not of the host. */
function fileIn(root: string, file: string): string | undefined {
  const inRoot = root + file;
  const isLink =
    isFolder(path.dirname(inRoot)) &&
    lstatSync(inRoot, { throwIfNoEntry: false })?.isSymbolicLink();
  const target = isLink ? readlinkSync(inRoot) : '';
  return [...(path.isAbsolute(target) ? [root + target] : []), inRoot].find(isFile);
}

/** Adds a link for all else that `root` has in the folders that the links need. */
function withRestOf(root: string, links: Links): Links {
  const folders = new Set([...links.keys()].map((file) => path.dirname(file)));
  for (const folder of folders) folders.add(path.dirname(folder));
  const rest = [...folders]
    .filter((folder) => isFolder(root + folder))
    .flatMap((folder) => readdirSync(root + folder).map((name) => path.join(folder, name)))
    .filter((file) => !folders.has(file));
  return new Map([...rest.map((file) => [file, root + file] as const), ...links]);
}

const prefixWith = (links: Links, library: string | undefined): string =>
  keptFolder(digestOf([...links]), (folder) => fill(folder, links, library));

function fill(folder: string, links: Links, library: string | undefined): void {
  // A loader passes over a library for another processor, and goes on searching.
  if (library) {
    const decoy = readStart(library, DECOY_BYTES).fill(0, ELF_MACHINE_AT, ELF_MACHINE_AT + 2);
    writeFileSync(`${folder}/.${DECOY}`, decoy);
  }
  for (const [file, target] of links) {
    const parent = path.dirname(folder + file);
    mkdirSync(parent, { recursive: true });
    symlinkSync(
      target === DECOY ? path.relative(parent, `${folder}/.${DECOY}`) : target,
      folder + file,
    );
  }
}
