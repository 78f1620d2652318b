// cvise's clang passes leave alone whatever is inside a macro's arguments, so the check that fails
// is first rewritten as a plain `if`. The result then needs no header of kit-rt's either.
import { scanC } from '../../model/text/c-text.ts';

const OPERATORS: Record<string, string> = {
  _EQ: '==',
  _NE: '!=',
  _LT: '<',
  _LE: '<=',
  _GT: '>',
  _GE: '>=',
};

/** Returns the offsets of the commas between a call's arguments, and of its closing bracket. */
export function argumentEnds(code: string, start: number): number[] {
  const ends: number[] = [];
  for (let at = start, depth = 0; at < code.length && depth >= 0; at++) {
    const character = code.charAt(at);
    if ('([{'.includes(character)) depth++;
    if (')]}'.includes(character)) depth--;
    if (depth < 0 || (depth === 0 && character === ',')) ends.push(at);
  }
  return ends;
}

/** Rewrites the checks of `<kit/check.h>` that have this number, to run `failure` if they fail. */
export function withPlainCheck(source: string, number: number, failure: string): string {
  const { code } = scanC(source);
  const call = new RegExp(String.raw`\bKIT_CHECK(_(?:EQ|NE|[LG][TE]))?\s*\(\s*${number}\s*,`, 'g');
  return Array.from(code.matchAll(call)).reduceRight((text, { 0: head, 1: kind, index }) => {
    const start = index + head.length;
    const ends = argumentEnds(code, start);
    const [comma = start, end = start] = [ends[0], ends.at(-1)];
    const [left, right] = [source.slice(start, comma), source.slice(comma + 1, end)];
    const claim = kind
      ? `(${left.trim()}) ${OPERATORS[kind]} (${right.trim()})`
      : source.slice(start, end).trim();
    return `${text.slice(0, index)}if (!(${claim})) ${failure}${text.slice(end + 1)}`;
  }, source);
}

/** The forms of the source to try, best first. `return` ends the case only in its entry point. */
export const plainFormsOf = (source: string, number: number): string[] =>
  [
    withPlainCheck(source, number, `return ${number}`),
    withPlainCheck(`#include <kit/exit.h>\n${source}`, number, `kit_exit(${number})`),
  ]
    .map((form) => form.replace(/\bKIT_PASS\b/g, '42'))
    .filter((form) => !form.endsWith(source));
