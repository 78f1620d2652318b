import { UserError } from '../../model/errors.ts';
import { lineFinder, scanC } from '../../model/text/c-text.ts';
import { parseSelector } from '../../model/text/selector.ts';
import { didYouMean } from '../../model/text/suggest.ts';
import { DIRECTIVE_KEYS, type CaseLocation } from '../rules/directive-keys.ts';
import type { TestRule } from '../rules/found-test.ts';

interface Remark {
  line: number;
  message: string;
}

export interface ParsedDirectives {
  directives: TestRule[];
  errors: Remark[];
  /** Comments that look like a mistyped directive. They have no effect on the test. */
  warnings: Remark[];
}

/** Matches a comment line that is meant as a directive, whether or not it is well formed. */
export const DIRECTIVE_START = /^[\s/*!]*kit\s*[:[]/i;

/**
 * Matches a line that a second comment mark has commented out, such as `// // kit: skip`. `first`
 * is for the first line of a comment, and `later` for the others.
 */
const COMMENTED_OUT = { first: /^\/[/*][\s/*!]*?\/[/*]/, later: /^[\s*!]*\/[/*]/ };

const DIRECTIVE = /^[\s/*!]*kit\s*(?:\[([^\]]*)\]\s*)?:\s*([^\s:=]*)\s*[:=]?(.*)$/is;

const NEAR_MISS = /^[\s/*!]*@?kit(?:[-_ ]?rt)?\s*(\[[^\]]*\])?[\s:;=,.-]+([\w-]+)\s*[:=]?(.*)$/is;

/** `vocabulary` holds the words that a selector may use. */
export function parseDirectives(
  source: string,
  place: CaseLocation,
  vocabulary: string[],
  shownName = '',
): ParsedDirectives {
  const parsed: ParsedDirectives = { directives: [], errors: [], warnings: [] };
  if (!/kit(?:rt|_rt|[^\w/])/i.test(source)) return parsed;
  const lineOf = lineFinder(source);
  for (const { start, end } of scanC(source).comments) {
    const comment = source.slice(start, end);
    const body = comment.startsWith('/*') ? comment.replace(/\*\/$/, '') : comment;
    for (const [index, text] of body.split('\n').entries()) {
      if (COMMENTED_OUT[index === 0 ? 'first' : 'later'].test(text)) continue;
      const line = lineOf(start) + index;
      if (!DIRECTIVE_START.test(text)) {
        const message = nearMissIn(text);
        if (message) parsed.warnings.push({ line, message });
        continue;
      }
      try {
        parsed.directives.push(parseDirective(text, `${shownName}:${line}`, place, vocabulary));
      } catch (error) {
        if (!(error instanceof UserError)) throw error;
        parsed.errors.push({ line, message: error.message });
      }
    }
  }
  return parsed;
}

function nearMissIn(text: string): string | undefined {
  const [, selector = '', written = '', value = ''] = NEAR_MISS.exec(text) ?? [];
  const name = written.toLowerCase();
  if (!DIRECTIVE_KEYS.has(name)) return undefined;
  const meant = `kit${selector}: ${name} ${value.trim()}`.trim();
  return `this comment is not a directive, and is ignored. Write "${meant}".`;
}

function parseDirective(
  text: string,
  origin: string,
  place: CaseLocation,
  vocabulary: string[],
): TestRule {
  const [, selector, written, rest = ''] = DIRECTIVE.exec(text) ?? [];
  if (!written || text.includes('\0')) {
    throw new UserError(
      'this is not a directive. Write "kit: KEY VALUE" or "kit[SELECTOR]: KEY VALUE".',
    );
  }
  const name = written.toLowerCase();
  const key = DIRECTIVE_KEYS.get(name);
  if (!key) {
    throw new UserError(
      `unknown directive "${written}". ${didYouMean(name, [...DIRECTIVE_KEYS.keys()])}`,
    );
  }
  const value = rest.trim();
  // Bytes that are not UTF-8 are harmless in a `skip` or `xfail` reason, which is only displayed.
  // Any other value would reach a tool or the case corrupted.
  if (key.example !== undefined && value.includes('\ufffd') && !place.isUtf8?.())
    throw new UserError(`this line is in another encoding. The file must be UTF-8: save it again.`);
  if (value === '' && key.example !== undefined) {
    throw new UserError(`"${name}" needs a value, as in "kit: ${name} ${key.example}".`);
  }
  return {
    selector: selector === undefined ? undefined : parseSelector(selector, vocabulary),
    fields: key.parse(value, place),
    setting: { name, value, origin },
  };
}
