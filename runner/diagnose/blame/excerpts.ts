import { unique } from '../../model/collections.ts';
import type { Excerpt } from '../../model/result.ts';
import { lineFinder, scanC } from '../../model/text/c-text.ts';
import { DIRECTIVE_START } from '../../sources/cases/directives.ts';
import { definitionsOf } from './c-outline.ts';
import { findExitSites } from './exit-sites.ts';

const MOST_LINES_PER_PART = 6;
const LONGEST_LINE = 300;

/** A comment at most this many lines above a check can be shown with it. */
const COMMENT_REACH = 12;

/** A C or C++ source file, from which excerpts are cut to explain a failure. */
export class SourceFile {
  readonly #name: string;
  readonly #lines: string[];
  readonly #code: string;
  readonly #codeLines: string[];
  readonly #lineOf: (offset: number) => number;

  constructor(name: string, text: string) {
    this.#name = name;
    this.#lines = text.split('\n');
    this.#code = scanC(text).code;
    this.#codeLines = this.#code.split('\n');
    this.#lineOf = lineFinder(text);
  }

  defines(name: string): boolean {
    return definitionsOf(this.#code, name).length > 0;
  }

  /** Returns an excerpt for every statement that can end the case with exit code `value`. */
  exitsWith(entry: string, value: number): Excerpt[] {
    const offsets = findExitSites(this.#code, entry, value);
    const byLine = new Map(offsets.map((offset) => [this.#lineOf(offset), offset]));
    return [...byLine.values()].map((offset) => this.#explain(offset));
  }

  /**
   * Returns an excerpt for the `<kit/check.h>` check on a line. For a check that spans several
   * lines, compilers report either the first or the last.
   */
  checkAt(line: number): Excerpt | undefined {
    if (line > this.#lines.length) return undefined;
    const lineEnd = this.#codeLines.slice(0, line).join('\n').length;
    const offset = this.#code.lastIndexOf('KIT_CHECK', lineEnd);
    const spansLine = offset >= 0 && this.#lineOf(this.#code.indexOf(';', offset)) >= line;
    return this.#explain(spansLine ? offset : lineEnd - this.#codeAt(line).trimStart().length);
  }

  lineAt(line: number): Excerpt | undefined {
    return line > this.#lines.length ? undefined : this.#excerpt(line, [line]);
  }

  /**
   * Excerpts the statement at `offset`, with the condition that guards it and the comment above.
   */
  #explain(offset: number): Excerpt {
    const line = this.#lineOf(offset);
    const start = this.#statementStart(offset);
    const last = this.#lineOf(Math.max(offset, this.#code.indexOf(';', offset)));
    const isGuarded = /\b(?:if|else)\b|^KIT_CHECK/.test(this.#code.slice(start, offset + 9));
    const guard = isGuarded ? [] : this.#enclosingCondition(start);
    const statement = range(Math.max(this.#lineOf(start), line - MOST_LINES_PER_PART + 1), last);
    const comment = this.#commentAbove(guard[0] ?? this.#lineOf(start));
    return this.#excerpt(line, unique([...comment, ...guard, ...statement]));
  }

  #statementStart(offset: number): number {
    let at = offset;
    for (let depth = 0; at > 0; at--) {
      const before = this.#code.charAt(at - 1);
      if (before === ')') depth++;
      else if (before === '(') depth--;
      else if (depth <= 0 && ';{}'.includes(before)) break;
    }
    const lead = /^(?:\s*#.*)*\s*/.exec(this.#code.slice(at, offset))?.[0] ?? '';
    return at + lead.length;
  }

  /**
   * Returns the lines of the `if`, `else` or `switch` that opens the innermost block around
   * `offset`, or none for any other kind of block.
   */
  #enclosingCondition(offset: number): number[] {
    let open = offset - 1;
    for (let depth = 0; open >= 0; open--) {
      if (this.#code[open] === '}') depth++;
      else if (this.#code[open] === '{' && depth-- === 0) break;
    }
    if (open < 0) return [];
    const start = this.#statementStart(open);
    const isCondition = /\b(?:if|else|switch)\b/.test(this.#code.slice(start, open));
    return isCondition ? range(this.#lineOf(start), this.#lineOf(open)) : [];
  }

  /**
   * Returns the lines of the nearest comment above `line` with no blank line in between, unless
   * that comment clearly belongs to an earlier check.
   */
  #commentAbove(line: number): number[] {
    const isBlank = (at: number): boolean => this.#textAt(at).trim() === '';
    const isComment = (at: number): boolean =>
      !isBlank(at) && this.#codeAt(at).trim() === '' && /^\s*(?:[^\s"]|$)/.test(this.#textAt(at));
    let last = line - 1;
    let passedCheck = false;
    for (; !isComment(last); last--) {
      if (isBlank(last) || line - last > COMMENT_REACH) return [];
      if (/\b(?:test_)?main\s*\(/.test(this.#codeAt(last))) return [];
      passedCheck ||= /\breturn\b|CHECK/.test(this.#codeAt(last));
    }
    let first = last;
    while (isComment(first - 1)) first--;
    if (passedCheck && !isBlank(first - 1)) return [];
    return range(Math.max(first, last - MOST_LINES_PER_PART + 1), last).filter(
      (at) => !DIRECTIVE_START.test(this.#textAt(at)),
    );
  }

  #textAt(line: number): string {
    return this.#lines[line - 1] ?? '';
  }

  #codeAt(line: number): string {
    return this.#codeLines[line - 1] ?? '';
  }

  #excerpt(line: number, numbers: number[]): Excerpt {
    const lines = numbers.map((number) => {
      const text = this.#textAt(number).trimEnd();
      return {
        number,
        text: text.length > LONGEST_LINE ? `${text.slice(0, LONGEST_LINE)}...` : text,
      };
    });
    return { file: this.#name, line, lines };
  }
}

const range = (first: number, last: number): number[] =>
  Array.from(
    { length: Math.min(last - first + 1, 2 * MOST_LINES_PER_PART) },
    (_, at) => first + at,
  );
