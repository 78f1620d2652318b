import path from 'node:path';
import picomatch from 'picomatch';
import { unique } from '../../model/collections.ts';
import { UserError } from '../../model/errors.ts';
import { compareText } from '../../model/text/words.ts';
import { isFolder, linkStatOf } from './files.ts';
import { isInside } from './paths.ts';
import { mayHideSources, walkFolder } from './walk.ts';

/** A name is a glob if it has a wildcard, and no file is called that. */
export const isGlob = (base: string, name: string): boolean =>
  /[*?[{]|[@+!]\(/.test(name) && !linkStatOf(path.resolve(base, name));

/** Whether the name is `!PATH` or `!GLOB`, which takes files out of a list again. */
export const isExclusion = (base: string, name: string): boolean =>
  /^![^(]/.test(name) && !linkStatOf(path.resolve(base, name));

/** Splits a glob into the deepest folder that it names literally, and the rest. */
export function splitGlob(base: string, glob: string): { folder: string; rest: string } {
  const parts = glob.split('/');
  let folder = path.isAbsolute(glob) ? '/' : base;
  while (parts.length > 1 && isFolder(path.join(folder, parts[0] ?? '')))
    folder = path.join(folder, parts.shift() ?? '');
  return { folder, rest: parts.join('/').replace(/\/+$/, '').normalize() };
}

/** Returns a function that says whether a path or a glob names a file. */
export function pathMatcher(base: string, name: string): (file: string) => boolean {
  if (!isGlob(base, name)) return (file) => file === path.resolve(base, name);
  const { folder, rest } = splitGlob(base, name);
  const isMatch = picomatch(rest, { nonegate: true });
  return (file) => isInside(folder, file) && isMatch(path.relative(folder, file).normalize());
}

/** How the paths in one setting become files. */
export interface PathRules {
  /** What the setting looks for, to complete the words "matches no". */
  wanted: string;
  /** Whether a file that a glob matches is of use. A file that is named is always taken. */
  takes: (file: string) => boolean;
  /** Gives the files that a folder stands for. */
  inFolder: (folder: string) => string[];
}

function matchesOf(base: string, glob: string, { takes, inFolder }: PathRules): string[] {
  const { folder, rest } = splitGlob(base, glob);
  const matches = pathMatcher(base, glob);
  const depth = rest.includes('**') ? Infinity : rest.split('/').length;
  const namesHidden = /(?:^|[/{,])\./.test(rest);
  return [...walkFolder(folder, namesHidden ? { depth, leavesOut: () => false } : { depth })]
    .toSorted((a, b) => compareText(a.file, b.file))
    .flatMap(({ file, kind }) => {
      if (!matches(file)) return [];
      if (kind === 'folder') return inFolder(file);
      return takes(file) || (kind === 'dangling' && mayHideSources(file)) ? file : [];
    });
}

/**
 * Turns paths and globs into absolute paths, in order. A glob or a folder that gives nothing is an
 * error, since a slip in one would otherwise leave tests, or the code under test, out of a run.
 */
export function expandPaths(base: string, names: string[], rules: PathRules): string[] {
  const noneFor = (name: string, wanted: string): UserError =>
    new UserError(`${name} matches no ${wanted}. Check the path, which counts from ${base}.`);
  let files: string[] = [];
  for (const name of names) {
    if (isExclusion(base, name)) {
      const matches = pathMatcher(base, name.slice(1));
      const isOut = (file: string): boolean =>
        matches(file) || (file !== '/' && isOut(path.dirname(file)));
      const kept = files.filter((file) => !isOut(file));
      if (kept.length === files.length) throw noneFor(name, `${rules.wanted} listed before it`);
      files = kept;
      continue;
    }
    const named = path.resolve(base, name);
    let found = [named];
    if (isGlob(base, name)) found = matchesOf(base, name, rules);
    else if (isFolder(named)) found = rules.inFolder(named).toSorted(compareText);
    if (found.length === 0) throw noneFor(name, rules.wanted);
    files = files.concat(found);
  }
  return unique(files);
}

/** The folders under which a new file could be matched by these names. */
export const foldersSearchedBy = (base: string, names: string[]): string[] =>
  names
    .map((name) => (isGlob(base, name) ? splitGlob(base, name).folder : path.resolve(base, name)))
    .filter(isFolder);
