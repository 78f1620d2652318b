// Replaces calls with the values that they give on the reference. cvise only tries 0 and 1 there, so
// it would keep all the code that works out the one operand which shows a bug.
import { scanC } from '../../model/text/c-text.ts';
import { argumentEnds } from './plain-checks.ts';

interface Span {
  start: number;
  end: number;
}

export interface CallValueTools {
  /** Gives what the source prints on the reference, or undefined unless it ends well there. */
  printedBy: (source: string) => Promise<string | undefined>;
  isInteresting: (source: string) => Promise<boolean>;
  stop: AbortSignal;
}

const TYPES = [
  ...['int', 'long', 'long long'].flatMap((name) => [name, `unsigned ${name}`]),
  'float',
  'double',
];

const REPORT = /^@value:([a-z ]+):(-?\d+):(-?\d+)$/gm;

/** Finds the calls of the functions that the source defines. A statement's value is of no use. */
export function callsIn(source: string): Span[] {
  const code = scanC(source).code.replace(/^[ \t]*#(?:.*\\\n)*.*/gm, (line) =>
    ' '.repeat(line.length),
  );
  const defined = new Set<string>();
  const calls: Span[] = [];
  let depth = 0;
  for (const { 0: token, 1: name, index: start } of code.matchAll(/[{}]|\b(\w+)\s*\(/g)) {
    if (name === undefined) {
      depth += token === '{' ? 1 : -1;
      continue;
    }
    const end = (argumentEnds(code, start + token.length).at(-1) ?? code.length) + 1;
    const isStatement = (): boolean =>
      /[;{}]$/.test(code.slice(0, start).trimEnd()) && code.slice(end).trimStart().startsWith(';');
    if (depth === 0 && code.slice(end).trimStart().startsWith('{')) defined.add(name);
    else if (depth > 0 && defined.has(name) && !isStatement()) calls.push({ start, end });
  }
  return calls;
}

/** Wraps the call so that it prints its type and value. For any other type it does not compile. */
const reporting = (call: string): string =>
  `({ __typeof__(${call}) kit_value = ${call};
     union { double real; long long bits; } kit_both = {kit_value};
     kit_print("\\n@value:");
     kit_print(_Generic(+kit_value, ${TYPES.map((type) => `${type}: "${type}:"`).join(', ')}));
     kit_print_int(kit_value); kit_print(":"); kit_print_int(kit_both.bits); kit_print("\\n");
     kit_value; })`.replace(/\n +/g, ' ');

/** Writes the last value that was reported. It is volatile, so that the compiler cannot fold it. */
function literalFrom(printed: string): string | undefined {
  const [, type, whole = '', bits = ''] = Array.from(printed.matchAll(REPORT)).at(-1) ?? [];
  if (type === undefined) return undefined;
  const [real = NaN] = new Float64Array(BigInt64Array.of(BigInt(bits)).buffer);
  if (type === 'float' || type === 'double')
    return Number.isFinite(real) ? `(volatile ${type}){${real.toExponential()}}` : undefined;
  const value = type.startsWith('unsigned') ? BigInt.asUintN(64, BigInt(whole)) : BigInt(whole);
  return `(volatile ${type}){${value > 0xffff ? `0x${value.toString(16)}` : value}}`;
}

/** Tries each call in turn, and returns the source with the replacements that kept the failure. */
export async function withCallsAsValues(
  source: string,
  { printedBy, isInteresting, stop }: CallValueTools,
): Promise<string> {
  // Going backwards, a replacement leaves the earlier calls at their places in the list.
  for (let at = callsIn(source).length - 1; at >= 0 && !stop.aborted; at--) {
    const { start = 0, end = 0 } = callsIn(source)[at] ?? {};
    const replacedBy = (text: string): string => source.slice(0, start) + text + source.slice(end);
    const probe = `#include <kit/io.h>\n${replacedBy(reporting(source.slice(start, end)))}`;
    const literal = literalFrom((await printedBy(probe)) ?? '');
    if (literal && (await isInteresting(replacedBy(literal)))) source = replacedBy(literal);
  }
  return source;
}
