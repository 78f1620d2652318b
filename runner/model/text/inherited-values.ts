// Reports are published, and the environment may hold tokens. A command therefore shows `$NAME`
// where the value of a variable stood, and gives the same words in a shell that has the variable.
import { escapePattern, joinWords } from './words.ts';

/** A shorter value is too likely to be in a command by chance, unless its name gives it away. */
const SHORTEST_VALUE = 8;
const SECRET_NAME = /TOKEN|SECRET|PASS|CREDENTIAL|AUTH|(?:^|_)(?:KEY|PIN)S?(?:_|$)|APIKEY/i;

const SEPARATOR = /[;\s]+/;

/** Matches a value in which the signs between the words may have been escaped, doubled or dropped. */
function loosely(value: string): string {
  const [, before = '', middle = '', after = ''] = /^(\W*)(.*?)(\W*)$/s.exec(value) ?? [];
  const inner = middle.replace(/\W+/g, (signs) =>
    /[\s;$"'\\`()#&|<>*?!]/.test(signs) ? `\\W{0,${8 * signs.length}}` : escapePattern(signs),
  );
  return middle.replace(/\W/g, '').length < SHORTEST_VALUE / 2
    ? escapePattern(value)
    : `(?:${escapePattern(before)})?${inner}(?:${escapePattern(after)})?`;
}

const hide = (text: string, values: [RegExp, string][]): string =>
  values.reduce((rest, [pattern, name]) => rest.replace(pattern, () => `\${${name}}`), text);

export class InheritedValues {
  readonly #env: Map<string, string>;
  readonly #names = new Map<string, string>();
  /** The shell's text for each value, and for its form between the double quotes of a flag. */
  readonly #expansions = new Map<string, string>();
  readonly #pattern: RegExp | undefined;
  /** For each value, longest first, a pattern that also matches its quoted forms, and its name. */
  readonly #loose: [RegExp, string][];

  /** `isPublic` picks the values that a report shows anyway, such as the project's folder. */
  constructor(env: Record<string, string | undefined>, isPublic: (value: string) => boolean) {
    this.#env = new Map(
      Object.entries(env).filter(
        (pair): pair is [string, string] => /^[a-z_]\w*$/i.test(pair[0]) && Boolean(pair[1]),
      ),
    );
    for (const [name, value] of this.#env) {
      const isSecret = SECRET_NAME.test(name) && value.length >= 3;
      if (
        isSecret ||
        (value.length >= SHORTEST_VALUE && !isPublic(value) && !this.#names.has(value))
      )
        this.#names.set(value, name);
    }
    const longestFirst = [...this.#names].toSorted(([a], [b]) => b.length - a.length);
    const isShort = (value: string): boolean => value.length < SHORTEST_VALUE;
    for (const [value, name] of longestFirst) {
      const escaped = value.replace(/["\\]/g, '\\$&');
      this.#expansions.set(escaped, `"$(printf %s "$${name}" | sed 's/["\\]/\\\\&/g')"`);
      this.#expansions.set(value, `"$${name}"`);
    }
    const choices = Array.from(this.#expansions.keys(), (value) =>
      isShort(value) ? wholeWord(value) : escapePattern(value),
    );
    this.#loose = longestFirst.map(([value, name]) => [
      new RegExp(isShort(value) ? wholeWord(value) : loosely(value), 'g'),
      name,
    ]);
    this.#pattern = choices.length > 0 ? new RegExp(`(${choices.join('|')})`) : undefined;
  }

  /** Quotes and joins words as `joinWords` does, with a variable in place of each value. */
  command(words: readonly string[]): string {
    return this.#rejoined(words)
      .map((word) => this.#word(word))
      .join(' ');
  }

  /** Puts `${NAME}` in place of each value, also where a tool has quoted, escaped or split it. */
  text(text: string): string {
    return hide(text, this.#loose);
  }

  /** Hides in a tool's output the values that its command holds, and no others. */
  outputOf(command: string, output: string): string {
    return hide(
      output,
      this.#loose.filter(([pattern]) => command.search(pattern) >= 0),
    );
  }

  /** The names that `text` would put in. */
  namesIn(text: string): string[] {
    const hidden = this.text(text);
    return this.#loose.flatMap(([pattern, name]) =>
      text.search(pattern) >= 0 && hidden.includes(`\${${name}}`) ? name : [],
    );
  }

  /** CMake splits a value that is not in quotes into several words. They are shown as one. */
  #rejoined(words: readonly string[]): string[] {
    const joined = [...words];
    for (const value of this.#names.keys()) {
      const [first = '', ...others] = value.split(SEPARATOR).filter(Boolean);
      const last = others.pop();
      for (let at = 0; last !== undefined && at < joined.length; at++) {
        const end = at + others.length + 1;
        const [head = '', tail = ''] = [joined[at], joined[end]];
        if (
          head.endsWith(first) &&
          tail.startsWith(last) &&
          others.every((one, index) => joined[at + 1 + index] === one)
        )
          joined.splice(
            at,
            end - at + 1,
            head.slice(0, -first.length) + value + tail.slice(last.length),
          );
      }
    }
    return joined;
  }

  #word(word: string): string {
    const quoted = (plain: string): string => plain && joinWords([plain]);
    const others = (text: string): string =>
      (this.#pattern ? text.split(this.#pattern) : [text])
        .map((piece, index) => (index % 2 === 0 ? quoted(piece) : this.#expansions.get(piece)))
        .join('');
    // In `NAME=...`, even a short value of that very variable is there because it was inherited.
    const [, lead, name = '', rest = ''] = /^((\w+)=)(.*)$/s.exec(word) ?? [];
    const own = this.#env.get(name);
    const parts =
      own === undefined || this.#names.has(own) ? [] : rest.split(new RegExp(wholeWord(own)));
    return parts.length > 1
      ? lead + parts.map(others).join(`"$${name}"`)
      : others(word) || joinWords([word]);
  }
}

const wholeWord = (value: string): string =>
  `(?<![A-Za-z0-9])${escapePattern(value)}(?![A-Za-z0-9])`;
