import { escapePattern } from '../../model/text/words.ts';

/**
 * Finds the offsets of the statements that can end a case with exit code `value`. `code` must have
 * its comments blanked out.
 */
export function findExitSites(code: string, entry: string, value: number): number[] {
  const constants = namedConstants(code);
  const valueOf = (expression: string): number | undefined => {
    const bare = expression.replace(/\(\s*int\s*\)|[\s\\]/g, '').replace(/^\(+|\)+$/g, '');
    return constants.get(bare) ?? literalValue(bare);
  };
  // In `a ? b : c`, only `b` and `c` are possible results.
  const resultsOf = (expression: string): (number | undefined)[] =>
    expression.split(':').map((part) => valueOf(part.slice(part.lastIndexOf('?') + 1)));

  const statements = blankPreprocessorLines(code);
  const body = bodyOf(statements, entry);
  const returns = [
    ...Array.from(statements.matchAll(/\breturn\b([^;{}]*);/g), (match) => ({
      offset: match.index,
      results: resultsOf(match[1] ?? ''),
    })),
    ...returningMacros(code).flatMap(({ name, parameter, expression }) =>
      callsOf(statements, escapePattern(name)).map(({ offset, args }) => ({
        offset,
        results: resultsOf(args[parameter] ?? expression),
      })),
    ),
  ];
  const isInEntry = (offset: number): boolean => !body || (offset > body[0] && offset < body[1]);
  // A `return` in another function counts only if the entry point returns a non-constant value.
  const returnsNonConstant = returns.some(
    ({ offset, results }) => isInEntry(offset) && results.includes(undefined),
  );
  const exits = callsOf(statements, '(?:kit_exit|exit|_exit|_Exit|quick_exit)');
  return [
    ...returns.filter(
      ({ offset, results }) => (returnsNonConstant || isInEntry(offset)) && results.includes(value),
    ),
    ...exits.filter(({ args }) => resultsOf(args[0] ?? '').includes(value)),
  ]
    .map(({ offset }) => offset)
    .toSorted((a, b) => a - b);
}

function literalValue(text: string): number | undefined {
  const [, sign, digits] = /^([-+]?)(0x[\da-f]+|\d+)[ul]*$/i.exec(text) ?? [];
  if (digits === undefined) return undefined;
  const magnitude = /^0\d/.test(digits) ? parseInt(digits, 8) : Number(digits);
  return sign === '-' ? -magnitude : magnitude;
}

function namedConstants(code: string): Map<string, number> {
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

const PREPROCESSOR_LINE = /^[ \t]*#(?:[^\n\\]+|\\\r?\n?)*/gm;

const blankPreprocessorLines = (code: string): string =>
  code.replace(PREPROCESSOR_LINE, (directive) => directive.replace(/[^\n]/g, ' '));

/**
 * Finds macros that return or exit, such as `#define CHECK(n, ok) if (!(ok)) return n`. `parameter`
 * is the index of the parameter that is returned, or -1 if the value is fixed.
 */
function returningMacros(code: string): { name: string; parameter: number; expression: string }[] {
  return Array.from(code.matchAll(PREPROCESSOR_LINE), ([directive]) => directive).flatMap(
    (directive) => {
      const [, name, parameters = '', body = ''] =
        /define\s+(\w+)\(([^)]*)\)(.*)/s.exec(directive) ?? [];
      const expression = /\b(?:return|\w*exit)\b([^;]*)/.exec(body)?.[1]?.replace(/[\s\\()]/g, '');
      if (name === undefined || expression === undefined) return [];
      const parameter = parameters.split(',').findIndex((one) => one.trim() === expression);
      return { name, parameter, expression };
    },
  );
}

function callsOf(code: string, name: string): { offset: number; args: string[] }[] {
  return Array.from(code.matchAll(new RegExp(`\\b${name}\\s*\\(`, 'g')), (match) => {
    const open = match.index + match[0].length - 1;
    const close = closerOf(code, open);
    const args: string[] = [];
    for (let start = open + 1, at = start; at <= close; at++) {
      if (code[at] === '(') at = closerOf(code, at);
      else if (code[at] === ',' || at === close) {
        args.push(code.slice(start, at));
        start = at + 1;
      }
    }
    return { offset: match.index, args };
  });
}

function bodyOf(code: string, entry: string): [number, number] | undefined {
  const match = new RegExp(`\\b${entry}\\s*\\([^()]*\\)\\s*\\{`).exec(code);
  if (!match) return undefined;
  const open = match.index + match[0].length - 1;
  return [open, closerOf(code, open)];
}

/** The offset of the bracket that closes the one at `open`. */
function closerOf(code: string, open: number): number {
  let depth = 0;
  for (let at = open; at < code.length; at++) {
    if ('({'.includes(code.charAt(at))) depth++;
    else if (')}'.includes(code.charAt(at)) && --depth === 0) return at;
  }
  return code.length;
}
