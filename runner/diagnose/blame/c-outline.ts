// Finds the few parts of C and C++ source that blame needs, without parsing it. The source must
// have its comments and literals blanked out.
import { closerOf } from '../../model/text/c-text.ts';
import { escapePattern } from '../../model/text/words.ts';

export interface Call {
  offset: number;
  args: string[];
  /** The offset of the closing parenthesis. */
  end: number;
}

export interface Definition {
  parameters: string[];
  start: number;
  end: number;
}

/** A macro such as `#define CHECK(n, ok) if (!(ok)) return n`. */
export interface EndingMacro {
  name: string;
  /** The index of the parameter that it ends with, or -1 if it ends with `expression`. */
  parameter: number;
  expression: string;
  exits: boolean;
}

export const blanked = (text: string): string => text.replace(/[^\n]/g, ' ');

/** Splits text at the separators that are outside parentheses. */
export function splitOutsideBrackets(text: string, separator: RegExp): string[] {
  const parts: string[] = [];
  let start = 0;
  const sticky = new RegExp(separator, 'y');
  for (let at = 0; at < text.length; at++) {
    sticky.lastIndex = at;
    if (text[at] === '(') at = closerOf(text, at);
    else if (sticky.test(text)) {
      parts.push(text.slice(start, at));
      start = at + 1;
    }
  }
  return [...parts, text.slice(start)];
}

/** `name` is a regular expression. */
export function callsOf(code: string, name: string): Call[] {
  return Array.from(code.matchAll(new RegExp(`\\b${name}\\s*\\(`, 'g')), (match) => {
    const open = match.index + match[0].length - 1;
    const end = closerOf(code, open);
    return { offset: match.index, args: splitOutsideBrackets(code.slice(open + 1, end), /,/), end };
  });
}

export function definitionsOf(code: string, name: string): Definition[] {
  return callsOf(code, escapePattern(name)).flatMap(({ args, end }) => {
    const lead = /^\)(?:\s|const|noexcept|try|->\s*int)*\{/.exec(code.slice(end, end + 200))?.[0];
    if (lead === undefined) return [];
    const start = end + lead.length - 1;
    const parameters = args.map((arg) => /(\w*)[\s[\]]*$/.exec(arg)?.[1] ?? '');
    return { parameters, start, end: closerOf(code, start) };
  });
}

const INNER_FUNCTIONS =
  /[=(,]\s*\[[^\]]*\]\s*(?:\([^()]*\))?[\w\s>:-]*\{|\b(?:struct|class)\b[\w\s:]*\{/g;

/** Blanks the lambdas and classes inside a body, whose `return` statements are not its own. */
export function withoutInnerFunctions(body: string): string {
  let kept = body;
  for (const match of body.matchAll(INNER_FUNCTIONS)) {
    const open = match.index + match[0].length - 1;
    const close = closerOf(body, open);
    kept = kept.slice(0, open) + blanked(kept.slice(open, close + 1)) + kept.slice(close + 1);
  }
  return kept;
}

const PREPROCESSOR_LINE = /^[ \t]*#(?:[^\n\\]+|\\\r?\n?)*/gm;

/** Blanks the preprocessor's lines, and the code that an `#if 0` leaves out. */
export function statementsOf(code: string): string {
  let [depth, from, kept] = [0, 0, code];
  for (const { 0: directive, index } of code.matchAll(PREPROCESSOR_LINE)) {
    const [, word = '', rest = ''] = /#\s*(\w*)(.*)/s.exec(directive) ?? [];
    if (depth === 0) {
      if (word === 'if' && rest.trim() === '0') [depth, from] = [1, index];
    } else if (word.startsWith('if')) depth++;
    else if ((word === 'endif' || (depth === 1 && word.startsWith('el'))) && --depth === 0)
      kept = kept.slice(0, from) + blanked(kept.slice(from, index)) + kept.slice(index);
  }
  return kept.replace(PREPROCESSOR_LINE, blanked);
}

export function endingMacrosOf(code: string): EndingMacro[] {
  return Array.from(code.matchAll(PREPROCESSOR_LINE), ([directive]) => directive).flatMap(
    (directive) => {
      const [, name, parameters = '', body = ''] =
        /define\s+(\w+)\(([^)]*)\)(.*)/s.exec(directive) ?? [];
      const [, word, value] = /\b(return|\w*exit)\b([^;]*)/.exec(body) ?? [];
      if (name === undefined || value === undefined) return [];
      const expression = value.replace(/[\s\\()]/g, '');
      const parameter = parameters.split(',').findIndex((one) => one.trim() === expression);
      return { name, parameter, expression, exits: word !== 'return' };
    },
  );
}

export function literalValue(text: string): number | undefined {
  const [, sign, digits] = /^([-+]?)(0x[\da-f]+|\d+)[ul]*$/i.exec(text) ?? [];
  if (digits === undefined) return undefined;
  const magnitude = /^0\d/.test(digits) ? parseInt(digits, 8) : Number(digits);
  return sign === '-' ? -magnitude : magnitude;
}

export function namedConstants(code: string): Map<string, number> {
  const constants = new Map(Object.entries({ KIT_PASS: 42, EXIT_SUCCESS: 0, EXIT_FAILURE: 1 }));
  for (const [, name = '', text = ''] of code.matchAll(
    /^[ \t]*#[ \t]*define[ \t]+(\w+)[ \t]+\(?(-?\w+)\)?[ \t\r]*$/gm,
  )) {
    const value = literalValue(text);
    if (value !== undefined) constants.set(name, value);
  }
  for (const [, members = ''] of code.matchAll(/\benum\b[^{;()]*\{([^}]*)\}/g)) {
    let next = 0;
    for (const member of members.split(',')) {
      const [name = '', text] = member.split('=').map((part) => part.trim());
      next = text === undefined ? next : (literalValue(text) ?? NaN);
      if (name !== '' && !Number.isNaN(next)) constants.set(name, next++);
    }
  }
  return constants;
}
