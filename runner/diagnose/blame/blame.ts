import path from 'node:path';
import { RECORDED_FOLDERS, RUNTIME_FOLDER } from '../../build/compiler-flags.ts';
import { isFile, readText } from '../../host/files/files.ts';
import { isInside } from '../../host/files/paths.ts';
import type { FailedCheck } from '../../model/outcome.ts';
import type { Excerpt, Result } from '../../model/result.ts';
import type { SanitizerFinding } from '../../model/sanitizer.ts';
import type { Stacks, Thread } from '../../model/stack.ts';
import { entryPointOf, type Test } from '../../model/test.ts';
import { firstError } from '../../model/text/build-messages.ts';
import { canBeCase } from '../../model/text/language.ts';
import { SourceFile } from './excerpts.ts';

const MOST_EXCERPTS = 12;
const MOST_RIVALS = 2;

type Blame = Pick<Result, 'location' | 'excerpts'>;

/**
 * Converts a source path recorded in a program to a path relative to the project root. The
 * runtime's files keep their recorded path, which is shorter.
 */
export function projectPathOf(recorded: string, root: string): string {
  const folder = RECORDED_FOLDERS.find((one) => isInside(one.recorded, recorded));
  if (!folder) return path.normalize(recorded);
  if (folder.real === RUNTIME_FOLDER) return recorded;
  return path.relative(root, folder.real + recorded.slice(folder.recorded.length));
}

function open(file: string, root: string): SourceFile | undefined {
  const absolute = path.resolve(root, file);
  return isFile(absolute)
    ? new SourceFile(path.relative(root, absolute), readText(absolute))
    : undefined;
}

function blame(found: (Excerpt | undefined)[]): Blame {
  const excerpts = found.filter((one) => one !== undefined);
  const [only] = excerpts;
  if (!only) return { location: null };
  const location = excerpts.length === 1 ? { file: only.file, line: only.line } : null;
  return { location, excerpts: excerpts.slice(0, MOST_EXCERPTS) };
}

export const blameCheck = ({ file, line }: FailedCheck, root: string): Blame =>
  blame([open(projectPathOf(file, root), root)?.checkAt(line)]);

/** Finds the source lines that could have ended the case with this exit code. */
export function blameExit(test: Test, code: number, root: string): Blame {
  const entry = entryPointOf(test);
  const own = open(test.file, root)?.exitsWith(entry, code) ?? [];
  const peersWith = (text: string): SourceFile[] =>
    test.sources.files
      .slice(1)
      .filter((file) => canBeCase(file) && isFile(file) && readText(file).includes(text))
      .flatMap((file) => open(file, root) ?? []);
  const sitesIn = (peers: SourceFile[]): Excerpt[] =>
    peers.flatMap((peer) => peer.exitsWith(entry, code));
  // A linked file that can exit with the same code leaves the case's own line in doubt.
  if (own.length > 0) return blame([...own, ...sitesIn(peersWith('exit')).slice(0, MOST_RIVALS)]);
  // The entry point may be in a file that the case links.
  return blame(sitesIn(peersWith(entry).filter((peer) => peer.defines(entry))));
}

/** Finds the location of the first build error, provided that it names a file that exists. */
export function blameBuild(diagnostics: string, root: string): Blame {
  const { file, line = 0 } = firstError(diagnostics)?.location ?? {};
  if (file === undefined || !isFile(path.resolve(root, file))) return { location: null };
  return { location: { file: path.relative(root, path.resolve(root, file)), line } };
}

/** Adds to the stacks an excerpt for the innermost frame that is in the user's own code. */
export function blameStacks(
  stacks: Stacks,
  root: string,
): Blame & Pick<Result, 'threads' | 'stackNote'> {
  const threads = stacks.threads.map((thread) => ({
    ...thread,
    frames: thread.frames.map((frame) => ({
      ...frame,
      file: frame.file && projectPathOf(frame.file, root),
    })),
  }));
  return { ...blame([innermostExcerptOf(threads, root)]), threads, stackNote: stacks.note };
}

function innermostExcerptOf(threads: Thread[], root: string): Excerpt | undefined {
  const top = threads[0]?.frames.find(
    ({ file, line }) =>
      file && line && !file.startsWith('/usr/') && isFile(path.resolve(root, file)),
  );
  return top?.file && top.line ? open(top.file, root)?.lineAt(top.line) : undefined;
}

const SANITIZER_ENTRY = /^__(?:ubsan_handle|asan_report)_/;

/** Points at the line that a sanitizer named, and starts the stack where its handler was called. */
export function blameFinding(
  { location }: SanitizerFinding,
  [first, ...others]: Thread[],
  root: string,
): Blame & Pick<Result, 'threads'> {
  const entry = first?.frames.findLastIndex((frame) => SANITIZER_ENTRY.test(frame.function ?? ''));
  const threads = first
    ? [{ ...first, frames: first.frames.slice((entry ?? -1) + 1) }, ...others]
    : [];
  const named = location && open(projectPathOf(location.file, root), root)?.lineAt(location.line);
  return { ...blame([named ?? innermostExcerptOf(threads, root)]), threads };
}
