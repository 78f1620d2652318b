// Reports are published, and the environment may hold tokens. A command therefore shows `$NAME`
// where the value of a variable stood, and gives the same words in a shell that has the variable.
import { escapePattern, joinWords } from './words.ts';

/** A shorter value is too likely to be in a command by chance, unless its name gives it away. */
const SHORTEST_VALUE = 8;
const SECRET_NAME = /TOKEN|SECRET|PASS|CREDENTIAL|AUTH|(?:^|_)(?:KEY|PIN)S?(?:_|$)|APIKEY/i;

export class InheritedValues {
  readonly #env: Map<string, string>;
  readonly #names = new Map<string, string>();
  readonly #pattern: RegExp | undefined;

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
    const choices = [...this.#names.keys()]
      .toSorted((a, b) => b.length - a.length)
      .map((value) => (value.length < SHORTEST_VALUE ? wholeWord(value) : escapePattern(value)));
    this.#pattern = choices.length > 0 ? new RegExp(`(${choices.join('|')})`) : undefined;
  }

  /** Quotes and joins words as `joinWords` does, with a variable in place of each value. */
  command(words: readonly string[]): string {
    return words.map((word) => this.#word(word)).join(' ');
  }

  /** Puts `${NAME}` in place of each value. */
  text(text: string): string {
    return this.#pieces(
      text,
      (plain) => plain,
      (name) => `\${${name}}`,
    );
  }

  /** The names that `text` would put in. */
  namesIn(text: string): string[] {
    const values = this.#pattern
      ? text.split(this.#pattern).filter((_, index) => index % 2 === 1)
      : [];
    return values.flatMap((value) => this.#names.get(value) ?? []);
  }

  #word(word: string): string {
    const quoted = (plain: string): string => plain && joinWords([plain]);
    const others = (text: string): string => this.#pieces(text, quoted, (name) => `"$${name}"`);
    // In `NAME=...`, even a short value of that very variable is there because it was inherited.
    const [, lead, name = '', rest = ''] = /^((\w+)=)(.*)$/s.exec(word) ?? [];
    const own = this.#env.get(name);
    const parts =
      own === undefined || this.#names.has(own) ? [] : rest.split(new RegExp(wholeWord(own)));
    return parts.length > 1
      ? lead + parts.map(others).join(`"$${name}"`)
      : others(word) || joinWords([word]);
  }

  #pieces(
    text: string,
    plain: (text: string) => string,
    variable: (name: string) => string,
  ): string {
    return (this.#pattern ? text.split(this.#pattern) : [text])
      .map((piece, index) =>
        index % 2 === 0 ? plain(piece) : variable(this.#names.get(piece) ?? ''),
      )
      .join('');
  }
}

const wholeWord = (value: string): string =>
  `(?<![A-Za-z0-9])${escapePattern(value)}(?![A-Za-z0-9])`;
