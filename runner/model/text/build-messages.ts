// Parses the output of a failed build, to separate the errors from the warnings, locations and
// quoted source around them. The exit status, not this file, decides whether a build failed.
import type { MissingPart } from '../outcome.ts';
import type { Location } from '../result.ts';
import { escapePattern } from './words.ts';

export interface BuildMessage {
  /** A line is `unmarked` if it names no severity. GNU ld and small compilers print such errors. */
  severity: 'error' | 'note' | 'unmarked';
  /** The whole line. */
  line: string;
  /**
   * The message itself: the line from its severity on or, for an unmarked line, whatever follows
   * the tool's name and the location.
   */
  said: string;
}

const COLOUR = /\x1b\[[\d;]*[mK]/g;
const MARKED = /(?:^|: )((?:fatal |internal compiler )?(error|warning|note|remark): .*)/i;

/**
 * Newer compilers start a quoted source line with a gutter such as `12 |`. With older ones, the
 * only sign of quoted source is the `^` on the line below.
 */
const GUTTER = /^\s*(?:\d+|\+{3})?\s+\|(?: |$)/;
const POINTER = /^[\s~]*\^[~^]*(?:\s|$)/;
const COUNT = /^\d+ (?:warning|error)s? (?:and \d+ errors? )?generated\.$/;

/**
 * Matches lines that only give context: an including file, a function, a template, or the place of
 * a reference that lld reports.
 */
const PLACE_ONLY = /[:,]$|^.*?:\d+:\d+: {3}|^>>> (?!did you mean)|^\s*$|^\s+[^\s^]/;
const TOOL_AND_PLACE = /^(?:[^\s:]+: )?(?:.*?:(?:\d+|\(.*?\)): )?/;

const linesOf = (diagnostics: string): string[] => diagnostics.replace(COLOUR, '').split(/\r?\n/);

/** Returns the errors, and the notes that belong to them. */
export function errorsIn(diagnostics: string): BuildMessage[] {
  const lines = linesOf(diagnostics);
  const errors: BuildMessage[] = [];
  const isPointer = (index: number): boolean => POINTER.test(lines[index] ?? '');
  let isInWarning = false;
  for (const [index, line] of lines.entries()) {
    // A source line can itself start with `^`, and then has the true pointer below it.
    const isQuoted = GUTTER.test(line) || (isPointer(index + 1) && !isPointer(index + 2));
    if (isQuoted || COUNT.test(line)) continue;
    const [, said = '', word] = (!/^(?:\s|>>> )/.test(line) && MARKED.exec(line)) || [];
    // GCC prints `#pragma message` as a note, though it belongs to no error.
    const severity = /^note: .?#pragma message/.test(said) ? 'remark' : word?.toLowerCase();
    if (severity === 'error' || severity === 'note') {
      isInWarning &&= severity === 'note';
      if (!isInWarning) errors.push({ severity, line, said });
    } else if (severity) {
      isInWarning = true;
    } else if (!PLACE_ONLY.test(line) || /^[\s~]*\^ \S/.test(line)) {
      const rest = line.replace(POINTER, '').replace(TOOL_AND_PLACE, '').trim();
      // After a warning, a line with no tool name or location is a continuation of that warning.
      if (/\w/.test(rest) && !(isInWarning && rest === line.trim()))
        errors.push({ severity: 'unmarked', line, said: rest });
    }
  }
  return errors;
}

/**
 * Returns the text that a `build-error` pattern is matched against: the error messages with file
 * names removed. `files` are the build's own inputs.
 */
export function errorText(diagnostics: string, files: string[]): string {
  const names = files.flatMap((file) => {
    const name = file.slice(file.lastIndexOf('/') + 1);
    const object = `${escapePattern(name.replace(/\.\w+$/, ''))}(?:\\.\\d+)?\\.o`;
    return [escapePattern(file), escapePattern(name), object];
  });
  const ownFile = `[^\\s'\`"(]*(?:${names.join('|') || '$^'})(?!\\w)`;
  const anyPlace = /[^\s'`"(:]+\.\w+(?=:[\d(]|\(\S+\.o\))/.source;
  const fileName = new RegExp(`${ownFile}|${anyPlace}|(?<=\\(function )[^:]+`, 'g');
  return errorsIn(diagnostics)
    .map(({ said }) => said.slice(0, LONGEST_MESSAGE).replace(fileName, ''))
    .join('\n');
}

const LONGEST_MESSAGE = 4000;
const LINK_ERROR = /^(?:undefined reference|multiple definition|cannot find) /;
/** A driver's last word on a failed link, which says nothing of the cause. */
const LINK_SUMMARY = /^error: (?:linker command failed|ld returned)/;
const GNU_LD_LINE = /^\S*\bld(?:\.\w+)?:/;

/** GNU ld names no severity for most errors, such as a section that does not fit its region. */
function firstOf(messages: BuildMessage[]): BuildMessage | undefined {
  const marked = messages.find(
    ({ severity, said }) => severity === 'error' || LINK_ERROR.test(said),
  );
  if (marked && !LINK_SUMMARY.test(marked.said)) return marked;
  const unmarked = messages.find(
    ({ severity, line, said }) =>
      severity === 'unmarked' &&
      (marked || GNU_LD_LINE.test(line)) &&
      !said.startsWith('skipping incompatible'),
  );
  return unmarked ?? marked;
}

/** Returns the first error in a few words, with its location if it has one. */
export function firstError(diagnostics: string): { text: string; location?: Location } | undefined {
  const first = firstOf(errorsIn(diagnostics));
  if (!first) return undefined;
  const place = first.line.slice(0, -first.said.length);
  const [, file, line] = /^(.+?):(\d+):(?:\d+:)? $/.exec(place) ?? [];
  return {
    text: first.said.replace(/^[a-z ]*error: /i, '').slice(0, 300),
    location: file && first.severity === 'error' ? { file, line: Number(line) } : undefined,
  };
}

const STEP_DIED =
  /^[^\s:]+: (?:fatal )?error: .*(?:failed due to signal|failed with exit code (?!1\b)|terminated with signal|signal terminated program)/;

/**
 * Whether a compiler driver reports that one of its steps died. The driver exits with 1 both then
 * and when the code is rejected, and only its last error tells which. Source text cannot fake that
 * error, because quoted source, an error count or the driver's own message always follows such
 * text.
 */
export function driverReportsDeath(diagnostics: string): boolean {
  const last = linesOf(diagnostics).findLast(
    (line) => GUTTER.test(line) || POINTER.test(line) || COUNT.test(line) || /error: /.test(line),
  );
  return STEP_DIED.test(last ?? '');
}

export const errorLinesOf = (diagnostics: string): string =>
  errorsIn(diagnostics)
    .map(({ line }) => line)
    .join('\n');

export const undefinedSymbol = (symbol: string): RegExp =>
  new RegExp(`undefined (?:symbol:? |reference to )[\`']?${symbol}\\b(\\(\\))?`);

const BLAMED_NAME =
  /['\u2018`](?:struct )?([\w./-]+)['\u2019]|undefined symbol:? (\w+)|error: (\S+): No such file/g;

/** The headers, symbols and other names that these error lines complain of. */
export const namesBlamedIn = (errors: string): string[] =>
  Array.from(errors.matchAll(BLAMED_NAME), (match) => match.slice(1).join(''));

const MISSING_HEADER = /error: (?:'([^']+)' file not found|(\S+): No such file)/;
const MISSING_LIBRARY =
  /(?:unable to find library -l|cannot find -l|library not found: )([\w.+-]+)/;

/** Gives the header or the library that a compiler or a linker has not found. */
export function missingPartsIn(diagnostics: string): MissingPart[] {
  const errors = errorLinesOf(diagnostics);
  const header = MISSING_HEADER.exec(errors)?.slice(1).join('');
  const library = MISSING_LIBRARY.exec(errors)?.[1];
  if (header) return [{ kind: 'header', name: header }];
  return library ? [{ kind: 'library', name: library }] : [];
}

/** lld says this for each section that ends beyond a region, and GNU ld once for the region. */
const OVERFLOW = /region [`'](.+?)':? overflowed by (\d+) bytes?$/gm;

/** Says by how much a program is too large for the memory regions of its linker script, if it is. */
export function describeOverflow(diagnostics: string): string | undefined {
  const excesses = new Map<string, number>();
  for (const [, region = '', bytes] of errorLinesOf(diagnostics).matchAll(OVERFLOW))
    excesses.set(region, Math.max(excesses.get(region) ?? 0, Number(bytes)));
  const needs = Array.from(excesses, ([region, bytes]) => `${bytes} more bytes of ${region}`);
  return needs.length > 0 ? `does not fit: it needs ${needs.join(' and ')}` : undefined;
}
