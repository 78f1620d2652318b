import { closerOf } from '../../model/text/c-text.ts';
import { escapePattern } from '../../model/text/words.ts';
import {
  callsOf,
  definitionsOf,
  endingMacrosOf,
  literalValue,
  namedConstants,
  splitOutsideBrackets,
  statementsOf,
  withoutInnerFunctions,
  type Definition,
  type EndingMacro,
} from './c-outline.ts';

/** A statement whose value can become the exit code. */
interface Site {
  offset: number;
  /** The value is a count or comes from elsewhere, so the statement does not show that it fits. */
  isOpen: boolean;
}

/** The function that an expression is in, and the values that its caller passed. */
interface Scope {
  definition: Definition;
  argumentAt: (index: number) => Site[];
}

const CALL = /^([\w:.>[\]-]+|\(\*[\w.>[\]-]+\))\(/;
const COMPARISON = /^!|[!=]=|(?<![<>-])[<>](?![<>])|&&|\|\|/;
const MOST_STEPS = 2000;

/**
 * Finds the offsets of the statements that can end a case with exit code `value`. `code` must have
 * its comments blanked out. If no statement names that value, there is nothing to point at.
 */
export function findExitSites(code: string, entry: string, value: number): number[] {
  const sites = new ValueFlow(code, value).sitesFrom(entry);
  if (sites.every(({ isOpen }) => isOpen)) return [];
  return sites.map(({ offset }) => offset).toSorted((a, b) => a - b);
}

/** Follows the exit code backwards through returns, direct calls and plain assignments. */
class ValueFlow {
  readonly #code: string;
  readonly #value: number;
  readonly #constants: Map<string, number>;
  readonly #macros: EndingMacro[];
  /** The functions and variables being followed, so that recursion comes to an end. */
  readonly #following = new Set<string>();
  #stepsLeft = MOST_STEPS;

  constructor(code: string, value: number) {
    this.#code = statementsOf(code);
    this.#value = value;
    this.#constants = namedConstants(code);
    this.#macros = endingMacrosOf(code);
  }

  sitesFrom(entry: string): Site[] {
    const definitions = definitionsOf(this.#code, entry);
    const scopeAt = (offset: number): Scope | undefined => {
      const definition = definitions.find(({ start, end }) => start < offset && offset < end);
      return definition && { definition, argumentAt: () => [] };
    };
    const exits = [
      ...callsOf(
        this.#code,
        '(?:kit_exit|exit|_exit|_Exit|quick_exit|v?errx?|error|error_at_line)',
      ).map(({ offset, args }) => ({ offset, expression: args[0] ?? '' })),
      ...this.#macroUses(this.#code, true),
    ];
    return [
      ...this.#returnedBy(entry, () => []),
      ...exits.flatMap(({ offset, expression }) => this.#of(expression, offset, scopeAt(offset))),
    ];
  }

  #macroUses(code: string, exits: boolean): { offset: number; expression: string }[] {
    return this.#macros
      .filter((macro) => macro.exits === exits)
      .flatMap(({ name, parameter, expression }) =>
        callsOf(code, escapePattern(name)).map(({ offset, args }) => ({
          offset,
          expression: args[parameter] ?? expression,
        })),
      );
  }

  #follow(key: string, find: () => Site[]): Site[] {
    if (this.#following.has(key) || this.#stepsLeft-- <= 0) return [];
    this.#following.add(key);
    const sites = find();
    this.#following.delete(key);
    return sites;
  }

  #returnedBy(name: string, argumentAt: Scope['argumentAt']): Site[] {
    return this.#follow(`${name}()`, () =>
      definitionsOf(this.#code, name).flatMap((definition) => {
        const body = withoutInnerFunctions(this.#code.slice(definition.start, definition.end));
        const returns = Array.from(body.matchAll(/\breturn\b([^;{}]*);/g), (match) => ({
          offset: match.index,
          expression: match[1] ?? '',
        }));
        return [...returns, ...this.#macroUses(body, false)].flatMap(({ offset, expression }) =>
          this.#of(expression, definition.start + offset, { definition, argumentAt }),
        );
      }),
    );
  }

  /** The sites behind the value of an expression in the statement at `offset`. */
  #of(written: string, offset: number, scope: Scope | undefined): Site[] {
    const text = written.replace(/\(\s*int\s*\)|[\s\\]/g, '');
    if (text.startsWith('(') && closerOf(text, 0) === text.length - 1)
      return this.#of(text.slice(1, -1), offset, scope);
    // In `a ? b : c`, only `b` and `c` are possible results.
    const results = splitOutsideBrackets(text, /(?<!:):(?!:)/).map(
      (part) => splitOutsideBrackets(part, /\?/).at(-1) ?? '',
    );
    if (results.length > 1) return results.flatMap((one) => this.#of(one, offset, scope));
    const constant = this.#constants.get(text) ?? literalValue(text);
    if (constant !== undefined) return constant === this.#value ? [{ offset, isOpen: false }] : [];
    if (!scope) return [];
    if (/^\w+$/.test(text)) return this.#ofVariable(text, offset, scope);
    const [lead, callee] = CALL.exec(text) ?? [];
    if (lead && callee && closerOf(text, lead.length - 1) === text.length - 1)
      return this.#ofCall(callee, text.slice(lead.length, -1), offset, scope);
    return this.#value === 1 && COMPARISON.test(text) ? [{ offset, isOpen: true }] : [];
  }

  #ofCall(callee: string, list: string, offset: number, scope: Scope): Site[] {
    const args = splitOutsideBrackets(list, /,/);
    const argumentAt = (index: number): Site[] => this.#of(args[index] ?? '', offset, scope);
    const name = callee.replace(/^.*::/, '');
    if (definitionsOf(this.#code, name).length > 0) return this.#returnedBy(name, argumentAt);
    const isPointer = /\W/.test(name) || scope.definition.parameters.includes(name);
    if (!isPointer) return [{ offset, isOpen: true }];
    // A pointer can lead to any function whose address is taken.
    const named = new Set(this.#code.match(/\b[A-Za-z_]\w*(?=\s*[,;})])/g));
    const called = new Set(this.#code.match(/\b[A-Za-z_]\w*(?=\s*\()/g));
    return [...named].flatMap((one) => (called.has(one) ? this.#returnedBy(one, argumentAt) : []));
  }

  #ofVariable(name: string, offset: number, scope: Scope): Site[] {
    const { start, end, parameters } = scope.definition;
    const body = this.#code.slice(start, end);
    const isLocal = new RegExp(
      `\\b(?:int|long|unsigned|auto|\\w+_t)\\b[^;(){}]*\\b${name}\\b`,
    ).test(body);
    const [from, code] = isLocal || parameters.includes(name) ? [start, body] : [0, this.#code];
    const variable = `(?<![.>])\\b${name}\\b`;
    const isComputed = new RegExp(
      `${variable}\\s*(?:[-+|*^]=|\\+\\+|--)|(?:\\+\\+|--|[(,]\\s*&)\\s*${variable}`,
    ).test(code);
    const assigned = this.#follow(`${from} ${name}`, () =>
      Array.from(code.matchAll(new RegExp(`${variable}\\s*=(?!=)([^;{}]*)`, 'g'))).flatMap(
        ({ 1: rest = '', index }) =>
          this.#of(splitOutsideBrackets(rest, /[,)]/)[0] ?? '', from + index, scope),
      ),
    );
    const passed = parameters.includes(name) ? scope.argumentAt(parameters.indexOf(name)) : [];
    return [...assigned, ...passed, ...(isComputed ? [{ offset, isOpen: true }] : [])];
  }
}
