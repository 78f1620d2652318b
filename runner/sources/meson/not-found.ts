// Finds out which libraries a Meson project has looked for in vain.
import { isFile, readText } from '../../host/files/files.ts';
import type { MissingPart } from '../../model/outcome.ts';

/** A subproject's lines start with its name and a bar. */
const ANSWER =
  /^(?:\S+\| )*(?:(?:Run-time d|D)ependency|Library) (\S+)(?: .*?)? found: (YES|NO)\b/gm;

/** Meson keeps no list of them but its log. A subproject may stand in for one, so the last answer counts. */
export function notFoundByMeson(build: string): string[] {
  const log = `${build}/meson-logs/meson-log.txt`;
  const answers = Array.from((isFile(log) ? readText(log) : '').matchAll(ANSWER));
  const last = new Map(answers.map(([, name = '', answer]) => [name, answer]));
  return [...last].flatMap(([name, answer]) => (answer === 'NO' ? name : []));
}

const ERRORS: [MissingPart['kind'], RegExp][] = [
  [
    'dependency',
    /Dependency (?:lookup for |["'])?([\w.+-]+)["']? (?:not found|is required|with method)/,
  ],
  ['library', /library '([^']+)' not found/],
  ['header', /header '([^']+)' not (?:found|usable)/],
];

/** Gives what a configure step that has failed may have lacked. */
export function missingForMeson(output: string, build: string): MissingPart[] {
  const error = /\bERROR: .*/.exec(output)?.[0] ?? '';
  const named = ERRORS.flatMap(([kind, pattern]) =>
    (pattern.exec(error)?.slice(1) ?? []).map((name) => ({ kind, name })),
  );
  const absent = notFoundByMeson(build);
  // A wrap that cannot be fetched, or the project's own error, follows the search that failed.
  const others = /wrap|subproject|download|could not get/i.test(error)
    ? absent.slice(-1)
    : absent.filter((name) => error.toLowerCase().includes(name.toLowerCase()));
  return [...named, ...others.map((name): MissingPart => ({ kind: 'dependency', name }))];
}
