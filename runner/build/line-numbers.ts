// Finds where a program uses `__LINE__` on a line whose number would be mistaken for a good status.
import path from 'node:path';
import type { Snapshot } from '../host/cache/snapshot.ts';
import { readText } from '../host/files/files.ts';
import { isInside } from '../host/files/paths.ts';
import { succeeded, type FinishedProcess } from '../host/process/child.ts';
import type { Slots } from '../host/process/slots.ts';
import { memo } from '../model/collections.ts';
import { unlessThrown } from '../model/errors.ts';
import type { Location } from '../model/result.ts';
import { scanC } from '../model/text/c-text.ts';
import type { ToolRunner } from '../toolchain/tool-runner.ts';
import { compileFlags, INCLUDE_FOLDER, inputArguments } from './compiler-flags.ts';
import { filesNamedBy, foldersNamedBy } from './inputs/named.ts';
import { isPreprocessed } from './inputs/tracker.ts';
import type { BuildRequest } from './method.ts';

const MOST_TEXT = 64 * 2 ** 20;
const LINE_MACRO = /__LINE__|__builtin_LINE/;
const INCLUDE = /#[ \t]*include(?:_next)?[ \t]*(?:["<]([^">\n]+)|\w)/g;
/** A check of `<kit/check.h>` is given its line only to print it. */
const KIT_CHECK_START = /\b__kit_check_\w+\([^,]*,\s*,\s*\d+/g;

/** The flags that make every line number of a program this one value. */
export const lineNumberFlags = (value: number | '__LINE__'): string[] => [
  '-w',
  '-D__builtin_LINE()=__LINE__',
  ...(value === '__LINE__' ? [] : [`-D__LINE__=${value}`]),
];

interface Scan {
  mentionsLine: boolean;
  /** An entry is undefined if the header's name comes from a macro. */
  includes: (string | undefined)[];
}

/** A file that cannot be read is for the build to report. */
const readIfPossible = (file: string): string => unlessThrown(() => readText(file)) ?? '';

const scans = new WeakMap<Snapshot, Map<string, Scan>>();

function scan(snapshot: Snapshot, file: string): Scan {
  if (!scans.has(snapshot)) scans.set(snapshot, new Map());
  return memo(scans.get(snapshot) ?? new Map<string, Scan>(), file, () => {
    const text = readIfPossible(file);
    const includes = Array.from(text.matchAll(INCLUDE), ([, name]) => name);
    return { mentionsLine: LINE_MACRO.test(text), includes };
  });
}

/** The user's files that these could include. This only spares most cases the preprocessor. */
function filesReachedFrom(snapshot: Snapshot, sources: string[], flags: string[]): string[] {
  const locate = (file: string): string => path.resolve(snapshot.locate(file));
  const folders = foldersNamedBy(flags, snapshot).map(locate);
  const forced = flags.flatMap(
    (flag, at) => (/^-i(?:nclude|macros)$/.test(flag) && flags[at + 1]) || [],
  );
  const find = (name: string, beside: string): string[] =>
    [beside, ...folders]
      .map((folder) => path.resolve(folder, name))
      .filter((file) => snapshot.isFile(file) && !isInside(INCLUDE_FOLDER, file));
  const named = filesNamedBy(flags, snapshot).map(locate);
  const reached = new Set([...sources, ...named, ...forced.flatMap((name) => find(name, '/'))]);
  for (const file of reached)
    for (const name of scan(snapshot, file).includes)
      if (name) for (const header of find(name, path.dirname(file))) reached.add(header);
  return [...reached];
}

/** In a line marker, clang writes the bytes of a letter such as é in octal. */
const unescapePath = (text: string): string =>
  text.replace(
    /(?:\\[0-7]{3})+|\\(.)/g,
    (run, single?: string) =>
      single ??
      Buffer.from(
        run
          .split('\\')
          .slice(1)
          .map((digits) => parseInt(digits, 8)),
      ).toString(),
  );

/** Counts how often a number occurs in the preprocessor's output, for each file. */
function countByFile(preprocessed: string, number: number): Map<string, number> {
  const counts = new Map<string, number>();
  const parts = preprocessed.split(/^# \d+ "(.*)".*$/m);
  for (let at = 1; at < parts.length; at += 2) {
    const [file = '', text = ''] = parts.slice(at, at + 2);
    const code = scanC(text).code.replace(KIT_CHECK_START, '');
    const count = code.match(new RegExp(`\\b${number}[ul]*\\b`, 'gi'))?.length ?? 0;
    counts.set(file, (counts.get(file) ?? 0) + count);
  }
  return counts;
}

const DEFINED_MACRO = /(?<=#\s*define\s+)\w+|__LINE__/g;
/** A default argument of C++ takes the line of each call, which the preprocessor does not show. */
const FUNCTION_THAT_TAKES_LINE = /\b\w+(?=\s*\([^(){};]*=\s*__builtin_LINE)/g;

/** The places among `lines` that use a name which `definition` finds in any of the files. */
function placesUsing(definition: RegExp, files: string[], lines: number[]): Location[] {
  const codes = files.map((file) => scanC(readIfPossible(file)).code);
  const names = new Set(codes.join('\n').match(definition));
  return files.flatMap((file, at) =>
    lines.flatMap((line) => {
      const words = codes[at]?.split('\n')[line - 1]?.match(/\w+/g) ?? [];
      return words.some((word) => names.has(word)) ? { file, line } : [];
    }),
  );
}

/**
 * Returns the places at which `__LINE__` expands to one of `lines`. It takes a slot, so the caller
 * must not hold one.
 */
export async function findLineNumberUses(
  { toolRunner, slots }: { toolRunner: ToolRunner; slots: Slots },
  request: BuildRequest,
  lines: number[],
): Promise<Location[]> {
  const { snapshot, root, cache } = toolRunner;
  const { tuple, compiler } = request.toolchain;
  const sources = request.files.filter(isPreprocessed);
  const flags = [...tuple.flags, ...(tuple.own?.compile ?? []).slice(1), ...request.cflags];
  const files = filesReachedFrom(snapshot, sources, flags);
  const found = files.map((file) => scan(snapshot, file));
  const hidesHeaders =
    found.some(({ includes }) => includes.includes(undefined)) ||
    flags.some((flag) => flag.startsWith('@'));
  const mentionsLine = found.some((one) => one.mentionsLine) || LINE_MACRO.test(flags.join(' '));
  if (!mentionsLine && !hidesHeaders) return [];
  // Where no preprocessor can be asked, any of the user's macros on the line may hold `__LINE__`.
  const guess = (): Location[] => (mentionsLine ? placesUsing(DEFINED_MACRO, files, lines) : []);
  if (!compiler) return guess();

  const command = [compiler.path, ...compileFlags(request, compiler, root), '-E'];
  const preprocess = (value: number | '__LINE__'): Promise<FinishedProcess> =>
    slots.use('compile', () =>
      toolRunner.run([...command, ...lineNumberFlags(value), ...inputArguments(sources, root)], {
        stdoutLimit: MOST_TEXT,
      }),
    );
  const hashes = files.map((file) => snapshot.hashOf(file));
  return cache.remember(['line numbers', command, lines, files, hashes], async () => {
    const [real, zeroed] = await Promise.all([preprocess('__LINE__'), preprocess(0)]);
    if (!succeeded(real)) return { value: guess(), watched: null };
    const value = lines.flatMap((line) => {
      const others = countByFile(zeroed.stdout.text(), line);
      return [...countByFile(real.stdout.text(), line)].flatMap(([file, count]) =>
        count > (others.get(file) ?? 0) ? { file: unescapePath(file), line } : [],
      );
    });
    value.push(...placesUsing(FUNCTION_THAT_TAKES_LINE, files, lines));
    return { value, watched: hidesHeaders ? null : [compiler.path, ...files] };
  });
}
