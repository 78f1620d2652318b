// Reads the diagnostics of a failed build. Whether the build failed is known from its exit status;
// this only tells the tools' errors from the warnings, places and source lines printed around them.
import type { Location } from '../result.ts';
import { escapePattern } from './words.ts';

export interface BuildMessage {
  /** `unmarked`: a line with no such word, as GNU ld and small compilers print their errors. */
  severity: 'error' | 'note' | 'unmarked';
  /** The whole line. */
  line: string;
  /** The line from its severity on, or else what follows the tool's name and the place. */
  said: string;
}

const COLOUR = /\x1b\[[\d;]*[mK]/g;
const MARKED = /(?:^|: )((?:fatal |internal compiler )?(error|warning|note|remark): .*)/i;

/** Newer compilers put a gutter before quoted source. Older ones only point at it from below. */
const GUTTER = /^\s*(?:\d+|\+{3})?\s+\|(?: |$)/;
const POINTER = /^[\s~]*\^[~^]*(?:\s|$)/;
const COUNT = /^\d+ (?:warning|error)s? (?:and \d+ errors? )?generated\.$/;

/** Lines that only say where: an includer, a function, a template, or a reference that lld met. */
const PLACE_ONLY = /[:,]$|^.*?:\d+:\d+: {3}|^>>> (?!did you mean)|^\s*$|^\s+[^\s^]/;
const TOOL_AND_PLACE = /^(?:[^\s:]+: )?(?:.*?:(?:\d+|\(.*?\)): )?/;

const linesOf = (diagnostics: string): string[] => diagnostics.replace(COLOUR, '').split(/\r?\n/);

/** The errors, and the notes that belong to them. */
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
      // A bare line after a warning is more of that warning.
      if (/\w/.test(rest) && !(isInWarning && rest === line.trim()))
        errors.push({ severity: 'unmarked', line, said: rest });
    }
  }
  return errors;
}

/** What a `build-error` pattern is matched against. `files` are the build's own inputs. */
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

/** The first error in a few words, and its place if it has one. */
export function firstError(diagnostics: string): { text: string; location?: Location } | undefined {
  const first = errorsIn(diagnostics).find(
    ({ severity, said }) => severity === 'error' || LINK_ERROR.test(said),
  );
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
 * A driver exits with 1 both when one of its steps refuses the code and when it dies, and tells
 * them apart only in its last error. Text from the source cannot stand there: quoted source, a
 * count of errors or the driver's own message always follows it.
 */
export function driverReportsDeath(diagnostics: string): boolean {
  const last = linesOf(diagnostics).findLast(
    (line) => GUTTER.test(line) || POINTER.test(line) || COUNT.test(line) || /error: /.test(line),
  );
  return STEP_DIED.test(last ?? '');
}
