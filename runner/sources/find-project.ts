// Finds the project in a folder, for a run that names neither one nor any cases.
import { existsSync, readdirSync } from 'node:fs';
import path from 'node:path';
import { isFile, readStart } from '../host/files/files.ts';
import { isSharedFolder } from '../host/files/system-places.ts';
import { unlessThrown } from '../model/errors.ts';
import type { SourceKind } from './source.ts';

const MOST_FOLDERS = 2000;
const LONGEST_BUILD_FILE = 2 ** 20;
/** Folders with other projects' files, whose tests say nothing of this one. */
const FOREIGN_FOLDER =
  /^\.|^(?:node_modules|subprojects|third.?party|3rdparty|vendor|deps|extern(?:al)?|contrib)$/i;

export interface FoundProject {
  kind: SourceKind;
  folder: string;
}

export const buildFileIn = (
  folder: string,
  { files }: Pick<SourceKind, 'files'>,
): string | undefined => files.map((name) => path.join(folder, name)).find(isFile);

/** Lists the files in and below a folder, the nearest first, as far as a quick look reaches. */
function* nearbyFiles(top: string): Generator<string> {
  const folders = [top];
  for (const folder of folders)
    for (const entry of unlessThrown(() => readdirSync(folder, { withFileTypes: true })) ?? []) {
      const file = path.join(folder, entry.name);
      if (entry.isFile()) yield file;
      else if (
        entry.isDirectory() &&
        folders.length < MOST_FOLDERS &&
        !FOREIGN_FOLDER.test(entry.name)
      )
        folders.push(file);
    }
}

const startOfBuildFile = (file: string): string =>
  unlessThrown(() => readStart(file, LONGEST_BUILD_FILE).toString()) ?? '';

/** Matches the name of an option that turns all tests on, such as `FOO_BUILD_TESTS`, but not `FOO_FUZZ_TESTS`. */
const TESTS_SWITCH =
  /^(?:[a-z\d]+[_-])??(?:(?:build|enable|with)[_-])?(?:unit[_-]?)?test(?:s|ing)?$/i;
const OTHER_SWITCH = /(?:^|[_-])(?:no|disable|skip|without|install|fuzz|slow|long|bench)[_-]/i;

/** Gives the name that `pattern` captures in these files, if it is that of an option for all tests. */
export function findTestsSwitch(
  folder: string,
  files: string[],
  pattern: RegExp,
): string | undefined {
  const text = files.map((name) => startOfBuildFile(path.join(folder, name))).join('\n');
  return Array.from(text.matchAll(pattern), ([, name = '']) => name)
    .filter((name) => TESTS_SWITCH.test(name) && !OTHER_SWITCH.test(name))
    .toSorted((a, b) => a.length - b.length)[0];
}

function seemsToHaveTests({ kind: { namesTests }, folder }: FoundProject): boolean {
  let unseen = namesTests.texts;
  for (const file of nearbyFiles(folder)) {
    if (!namesTests.file.test(path.basename(file))) continue;
    const text = startOfBuildFile(file);
    unseen = unseen.filter((one) => !one.test(text));
    if (unseen.length === 0) return true;
  }
  return false;
}

/** Many projects have several build systems, and tests in only some. Of those, the first kind wins. */
export function findProject(top: string, kinds: SourceKind[]): FoundProject | undefined {
  if (isSharedFolder(top)) return undefined;
  const inFolders = (namesOf: (kind: SourceKind) => string[]): FoundProject[] =>
    kinds.flatMap((kind) => namesOf(kind).map((name) => ({ kind, folder: path.join(top, name) })));
  const found = [
    ...inFolders(() => ['.']),
    ...inFolders(({ subfolders }) => subfolders),
    ...inFolders(() => ['src', path.basename(top).replace(/^lib|-[\d.]+$/g, '')]),
  ].filter(({ kind, folder }) => buildFileIn(folder, kind));
  return found.length > 1 ? (found.find(seemsToHaveTests) ?? found[0]) : found[0];
}

const BUILD_FILES = [
  'Makefile',
  'makefile',
  'GNUmakefile',
  'configure',
  'configure.ac',
  'CMakeLists.txt',
  'meson.build',
];

/** Outside a repository, a project reaches above a folder of tests, and up to each build file. */
export function topOfProject(folder: string): string {
  const parent = path.dirname(folder);
  const goesOn =
    /^tests?$/.test(path.basename(folder)) ||
    BUILD_FILES.some((name) => existsSync(`${parent}/${name}`));
  return goesOn && !isSharedFolder(parent) ? topOfProject(parent) : folder;
}
