// Debian's packages expect to be unpacked at `/`. These functions make them work in any folder,
// with no variable in the environment, so that kit-rt and other build systems can just run them.
import { mkdirSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { isElfFile, isFile, isFolder, readStart, readText } from '../../host/files/files.ts';
import { outputLinesOf, runAttached } from '../../host/process/spawn.ts';
import { unique } from '../../model/collections.ts';
import { UserError } from '../../model/errors.ts';

/** Lists the files and the links below a folder, without following links. */
export function entriesBelow(folder: string): { file: string; isLink: boolean }[] {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const file = `${folder}/${entry.name}`;
    return entry.isDirectory() ? entriesBelow(file) : { file, isLink: entry.isSymbolicLink() };
  });
}

const startsWith = (file: string, text: string): boolean =>
  readStart(file, text.length).toString('latin1') === text;

/** Tells each program and shared library where, among the unpacked files, its libraries are. */
export async function relocateTools(root: string, signal?: AbortSignal): Promise<void> {
  const patchelf = `${root}/usr/bin/patchelf`;
  const entries = entriesBelow(root).filter(({ file }) => isFile(file));
  const folderOf = new Map(entries.map(({ file }) => [path.basename(file), path.dirname(file)]));
  for (const { file, isLink } of entries) {
    if (isLink || file === patchelf || file.endsWith('.o') || !isElfFile(file)) continue;
    const needed = await outputLinesOf(patchelf, ['--print-needed', file]);
    const folders = unique(needed.flatMap((name) => folderOf.get(name) ?? []));
    if (folders.length === 0) continue;
    // For a library that is reached through a link, `$ORIGIN` is the folder of that link.
    const origins = entries
      .filter((entry) => path.basename(entry.file) === path.basename(file))
      .map((entry) => path.dirname(entry.file));
    const runPath = origins.flatMap((origin) =>
      folders.map((folder) => `$ORIGIN/${path.relative(origin, folder)}`),
    );
    const command = [patchelf, '--set-rpath', unique(runPath).join(':'), file];
    if ((await runAttached(command, { signal })) !== 0)
      throw new UserError(`patchelf failed on ${file}, and nothing was installed.`);
  }
  startWithOwnPython(`${root}/usr/bin/meson`);
}

/** The shell runs the second of these lines, while Python reads it and the third as a string. */
const PYTHON_BESIDE = `#!/bin/sh
'''exec' "\${0%/*}/python3" "$0" "$@"
'''`;

function startWithOwnPython(script: string): void {
  if (isFile(script))
    writeFileSync(
      script,
      readText(script).replace(/^#!.*/, () => PYTHON_BESIDE),
    );
}

/**
 * Some of glibc's libraries are linker scripts that name other files by their full paths. Without
 * the folder, a linker finds those files beside the script.
 */
export function relocateLinkerScripts(root: string): void {
  for (const { file, isLink } of entriesBelow(root)) {
    if (!isLink && /\.(?:so|a)$/.test(file) && startsWith(file, '/* GNU ld script'))
      writeFileSync(file, readText(file).replace(/(?<=[\s(])\/\w\S*\//g, ''));
  }
}

/** Makes Debian's cross libraries work in this folder. */
export function relocateLibraries(root: string): void {
  relocateLinkerScripts(root);
  for (const triple of readdirSync(`${root}/usr`).filter((name) => isFolder(`/usr/lib/${name}`)))
    hideHostLibraries(`${root}/usr/${triple}`, triple);
}

/**
 * qemu gives a program the host's file wherever the tuple's folder has none. For the host's own
 * processor, the tuple's loader would thus find the host's C library, which is of another build.
 */
function hideHostLibraries(folder: string, triple: string): void {
  if (!isFile(`${folder}/lib/libc.so.6`)) return;
  const libraries = readdirSync(`${folder}/lib`).filter((name) => /\.so\.\d+$/.test(name));
  mkdirSync(`${folder}/lib/${triple}`, { recursive: true });
  for (const name of libraries) symlinkSync(`../${name}`, `${folder}/lib/${triple}/${name}`);
}
