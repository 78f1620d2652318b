import type { Directive } from '../model/case.ts';
import { UserError } from '../model/errors.ts';
import { parseSelector } from '../model/selector.ts';
import { didYouMean } from '../model/suggest.ts';
import { lineFinder, scanC } from './c-text.ts';
import { KEYS, type Place } from './directive-keys.ts';

export interface ParsedDirectives {
  directives: Directive[];
  errors: { line: number; message: string }[];
}

/** A comment line that is meant as a directive, well formed or not. */
export const DIRECTIVE_START = /^[\s/*!]*kit\s*[:[]/i;

const DIRECTIVE = /^[\s/*!]*kit\s*(?:\[([^\]]*)\]\s*)?:\s*([^\s:=]*)\s*[:=]?(.*)$/is;

/** `vocabulary` holds the words that a selector may use. */
export function parseDirectives(
  source: string,
  place: Place,
  vocabulary: string[],
): ParsedDirectives {
  const parsed: ParsedDirectives = { directives: [], errors: [] };
  if (!/kit\s*[:[]/i.test(source)) return parsed;
  const lineOf = lineFinder(source);
  for (const { start, end } of scanC(source).comments) {
    const comment = source.slice(start, end);
    const body = comment.startsWith('/*') ? comment.replace(/\*\/$/, '') : comment;
    for (const [index, text] of body.split('\n').entries()) {
      if (!DIRECTIVE_START.test(text)) continue;
      try {
        parsed.directives.push(parseDirective(text, place, vocabulary));
      } catch (error) {
        if (!(error instanceof UserError)) throw error;
        parsed.errors.push({ line: lineOf(start) + index, message: error.message });
      }
    }
  }
  return parsed;
}

function parseDirective(text: string, place: Place, vocabulary: string[]): Directive {
  const [, selector, written, rest = ''] = DIRECTIVE.exec(text) ?? [];
  if (!written || text.includes('\0')) {
    throw new UserError(
      'this is not a directive. Write "kit: KEY VALUE" or "kit[SELECTOR]: KEY VALUE".',
    );
  }
  const name = written.toLowerCase();
  const key = KEYS.get(name);
  if (!key) {
    throw new UserError(`unknown directive "${written}". ${didYouMean(name, [...KEYS.keys()])}`);
  }
  const value = rest.trim();
  if (value === '' && key.example !== undefined) {
    throw new UserError(`"${name}" needs a value, as in "kit: ${name} ${key.example}".`);
  }
  return {
    selector: selector === undefined ? undefined : parseSelector(selector, vocabulary),
    options: key.parse(value, place),
  };
}
