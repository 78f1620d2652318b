import { UserError } from '../errors.ts';
import { didYouMean } from './suggest.ts';

/**
 * The condition in a directive such as `kit[rv64+O2,x64]`. It is a list of alternatives, each of
 * which is a list of terms that must all hold. Words are in lower case.
 */
export type Selector = SelectorTerm[][];

export interface SelectorTerm {
  word: string;
  isNegated: boolean;
}

/** Words that are valid whether or not this run has such a compiler, qemu or CPU. */
const OPEN_WORD = /^(?:(?:clang|gcc)(?:-|<|>=)\d+|qemu(?:-|<|>=)\d+(?:\.\d+)?|(?:cc|cpu)=.+)$/;
const VERSION_RANGE = /^(clang|gcc|qemu)(<|>=)([\d.]+)$/;

export function parseSelector(text: string, vocabulary: readonly string[]): Selector {
  return text.split(',').map((alternative) =>
    alternative.split('+').map((term) => {
      const isNegated = term.trim().startsWith('!');
      const written = term.trim().replace(/^!\s*/, '');
      const word = written.toLowerCase();
      if (word === '') {
        throw new UserError(`the selector [${text}] has an empty term. Write it like [rv64+O2].`);
      }
      if (!OPEN_WORD.test(word) && !vocabulary.some((known) => known.toLowerCase() === word)) {
        const advice = /[<>]/.test(word)
          ? 'Write a range of versions like clang<20, gcc>=13 or qemu<8.2.'
          : didYouMean(written, vocabulary);
        throw new UserError(`unknown selector "${written}". ${advice}`);
      }
      return { word, isNegated };
    }),
  );
}

/** A range such as `qemu<10` is checked against the fact with the fullest version, `qemu-7.2`. */
function holds(word: string, facts: ReadonlySet<string>): boolean {
  const [, tool, operator, bound] = VERSION_RANGE.exec(word) ?? [];
  if (bound === undefined) return facts.has(word);
  const pattern = new RegExp(`^${tool}-(\\d+${tool === 'qemu' ? '\\.\\d+' : ''})$`);
  const version = [...facts].map((fact) => pattern.exec(fact)?.[1]).find(Boolean);
  if (version === undefined) return false;
  return version.localeCompare(bound, 'en', { numeric: true }) < 0 === (operator === '<');
}

/**
 * Whether the selector matches a variant, given the lower-case words that are true of that variant.
 * An absent selector matches every variant.
 */
export const selects = (selector: Selector | undefined, facts: ReadonlySet<string>): boolean =>
  selector?.some((terms) => terms.every((term) => holds(term.word, facts) !== term.isNegated)) ??
  true;

/** Writes a selector as `parseSelector` reads it. */
export const formatSelector = (selector: Selector): string =>
  selector
    .map((terms) =>
      terms
        .map(({ word, isNegated }) => (isNegated ? '!' : '') + word.replace(/^o(?=[0-3szg]$)/, 'O'))
        .join('+'),
    )
    .join(',');
