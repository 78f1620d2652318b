// Finds the function bodies in a file that may never have been compiled, and so reads every `#if` branch.
import { scanC } from './c-text.ts';

export interface BodyLine {
  line: number;
  /** An `#if` inside the function decides whether it is compiled. */
  isConditional: boolean;
}

interface Nesting {
  /** For each open brace, whether it is that of a function or inside one. */
  braces: boolean[];
  /** The text since the last declaration ended. */
  declaration: string;
}

/** Old C declares the parameters after their list, so a `;` may come before the brace. */
const opensFunction = (before: string): boolean =>
  (before.trim() === '' || /\)[\s\w&:<>*-]*$/.test(before)) &&
  !/(?<![=!<>]|operator\W*)=(?!=)|\b(?:struct|union|enum|class)\s+(?:__attribute__|alignas)/.test(
    before,
  );

/** Gives the lines of code of each function, from its opening brace to its closing one. */
export function functionBodiesIn(source: string): BodyLine[][] {
  const bodies: BodyLine[][] = [];
  const conditions: Nesting[] = [];
  let now: Nesting = { braces: [], declaration: ';' };
  let [conditionsAtEntry, isContinued] = [0, false];
  const isInFunction = (): boolean => now.braces.at(-1) === true;

  function readDirective(name: string): void {
    if (name.startsWith('if')) conditions.push(structuredClone(now));
    else if (name.startsWith('el')) now = structuredClone(conditions.at(-1) ?? now);
    else if (name === 'endif') conditions.pop();
  }

  function readCode(text: string): boolean {
    let touchesFunction = isInFunction();
    for (const token of text.split(/([{};])/)) {
      if (token === '{') {
        const isEntry = !isInFunction() && opensFunction(now.declaration);
        if (isEntry) bodies.push([]);
        if (isEntry) conditionsAtEntry = conditions.length;
        now.braces.push(isEntry || isInFunction());
        touchesFunction ||= isEntry;
      } else if (token === '}') now.braces.pop();
      // Only a `;` may leave nothing before a function's brace.
      now.declaration = token === ';' ? '' : /^[{}]$/.test(token) ? ';' : now.declaration + token;
    }
    now.declaration += ' ';
    return touchesFunction;
  }

  for (const [index, text] of scanC(source).code.split('\n').entries()) {
    const directive = isContinued ? '' : /^\s*#\s*(\w*)/.exec(text)?.[1];
    isContinued = directive !== undefined && /\\\s*$/.test(text);
    if (directive !== undefined) readDirective(directive);
    else if (readCode(text) && text.trim())
      bodies
        .at(-1)
        ?.push({ line: index + 1, isConditional: conditions.length > conditionsAtEntry });
  }
  return bodies;
}
