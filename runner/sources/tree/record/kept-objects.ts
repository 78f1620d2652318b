// A tree is always configured from nothing. Only the object files are worth carrying over.
import { mkdirSync, renameSync, utimesSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { isFile, linkStatOf, readText, statOf } from '../../../host/files/files.ts';
import { isInside } from '../../../host/files/paths.ts';
import { unique } from '../../../model/collections.ts';
import { contentHash, pathOfInput } from './inputs.ts';
import type { BuildHistory, Footprint } from './tree-record.ts';

/** Moves what these compiles made from the old tree to the new one. */
export function carryObjects(
  compiles: Footprint[],
  { hashes }: BuildHistory,
  { oldBuild, build }: { oldBuild: string; build: string },
): void {
  const twinOf = (file: string): string => oldBuild + file.slice(build.length);
  function carry(file: string): void {
    if (linkStatOf(file) || !isFile(twinOf(file))) return;
    mkdirSync(path.dirname(file), { recursive: true });
    renameSync(twinOf(file), file);
  }
  for (const file of [`${build}/.ninja_deps`, ...compiles.flatMap(({ made }) => made)]) carry(file);

  // With the old entry for its build file, Ninja would configure once more.
  const log = `${build}/.ninja_log`;
  const objects = new Set(compiles.map(({ object }) => object));
  const isKept = (line: string): boolean =>
    line.startsWith('#') || objects.has(path.resolve(build, line.split('\t')[3] ?? ''));
  if (isFile(twinOf(log)) && statOf(build))
    writeFileSync(log, `${readText(twinOf(log)).split('\n').filter(isKept).join('\n')}\n`);

  // A header that configuring has written again, unchanged, must not look newer than the objects.
  for (const file of unique(compiles.flatMap(({ inputs }) => inputs)).map(pathOfInput)) {
    const old = isInside(build, file) && hashes[file] ? statOf(twinOf(file)) : undefined;
    if (old && contentHash(file) === hashes[file]) utimesSync(file, old.atime, old.mtimeMs / 1000);
  }
}
