// Lists the host's shared libraries that a guest's loader could find by itself.
import { readFileSync, realpathSync } from 'node:fs';
import path from 'node:path';
import { listTree } from '../../host/cache/tree-folder.ts';
import { isFile, isFolder, namesIn } from '../../host/files/files.ts';
import { memo, unique } from '../../model/collections.ts';
import { unlessThrown } from '../../model/errors.ts';
import { multiarchOf, type Tuple } from '../../model/tuple.ts';
import { signatureOfFile, signatureOfTuple } from '../traced/guests.ts';

const LOADER_CACHE = '/etc/ld.so.cache';
const DEFAULT_FOLDERS = ['/lib', '/lib32', '/lib64', '/usr/local/lib'];
const SHARED_LIBRARY = /\.so(?:\.\d+)*$/;

/** The names of a folder's libraries, each with the processor that it is built for. */
const signaturesByFolder = new Map<string, [name: string, signature: string][]>();

const pluginsByFolder = new Map<string, string[]>();

/** Gives each library for the tuple's processor, under every path by which a loader may try it. */
export function hostLibrariesFor(tuple: Tuple): string[] {
  const wanted = signatureOfTuple(tuple);
  // A folder with another processor's C library is that processor's, and may hold thousands of files.
  const mayHoldSome = (folder: string): boolean =>
    (unlessThrown(() => signatureOfFile(`${folder}/libc.so.6`)) ?? wanted) === wanted;
  return searchedFolders()
    .filter(mayHoldSome)
    .flatMap((folder) =>
      memo(signaturesByFolder, realpathSync.native(folder), () => signaturesIn(folder))
        .filter(([, signature]) => signature === wanted)
        .map(([name]) => `${folder}/${name}`),
    );
}

/** Gives the host's plug-ins, such as PAM's, which a library loads by their full paths. */
export function hostPluginsFor(tuple: Tuple): string[] {
  const folders = ['/lib', '/usr/lib']
    .map((lib) => `${lib}/${multiarchOf(tuple)}`)
    .filter(isFolder);
  return folders.flatMap((folder) =>
    memo(pluginsByFolder, realpathSync.native(folder), () =>
      [...listTree(folder).keys()].filter(
        (name) => name.includes('/') && SHARED_LIBRARY.test(name),
      ),
    ).map((name) => `${folder}/${name}`),
  );
}

function searchedFolders(): string[] {
  const cache = isFile(LOADER_CACHE) ? readFileSync(LOADER_CACHE, 'utf8') : '';
  const cached = (cache.match(/\/[^\0]+/g) ?? []).map((file) => path.dirname(file));
  // On most systems `/lib` and `/usr/lib` are one folder, and the cache names only one of them.
  const spellings = unique([...DEFAULT_FOLDERS, ...cached]).flatMap((folder) => {
    const short = /^(?:\/usr)?(\/lib.*)/.exec(folder)?.[1];
    return short ? [short, `/usr${short}`] : folder;
  });
  return unique(spellings).filter((folder) => folder.length > 1 && isFolder(folder));
}

function signaturesIn(folder: string): [string, string][] {
  return namesIn(folder)
    .filter((name) => SHARED_LIBRARY.test(name))
    .flatMap((name): [string, string][] => {
      // A guest cannot load what kit-rt cannot read.
      const signature = unlessThrown(() => signatureOfFile(`${folder}/${name}`));
      return signature === undefined ? [] : [[name, signature]];
    });
}
