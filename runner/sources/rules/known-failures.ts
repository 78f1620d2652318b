import path from 'node:path';
import type { Settings } from '../../config/settings.ts';
import { groupBy } from '../../model/collections.ts';
import { UserError } from '../../model/errors.ts';
import { fixedWordsOf, idMatcher, rulesMatching, type GlobRules } from './config-rules.ts';
import type { FoundTest } from './found-test.ts';
import { parseKnownFile, readKnownText, type KnownEntry, type KnownFile } from './known-file.ts';

/** Each glob is tried on each test. That is quick only if a word of the glob rules the test out. */
const MOST_GLOBS = { all: 50_000, withSameWords: 1000 };

function requireFewGlobs(globs: GlobRules[], shownName: string): void {
  const fix = 'Join some, or name the tests by their ids, of which there may be any number.';
  if (globs.length > MOST_GLOBS.all)
    throw new UserError(`${shownName} is over the limit of 50,000 globs. ${fix}`);
  for (const alike of groupBy(globs, ({ glob }) => fixedWordsOf(glob).join('/')).values())
    if (alike.length > MOST_GLOBS.withSameWords)
      throw new UserError(
        `${alike[0].origin}: this glob is one of ${alike.length} with the same words outside their brackets and braces, and the limit is 1,000. ${fix}`,
      );
}

export const NO_REASON = 'a known failure';

export const matcherOf = ({ glob, isExact }: KnownEntry): ((id: string) => boolean) =>
  isExact ? (id) => id.normalize() === glob : idMatcher(glob);

/** The file that `--known` names, as rules for tests. Without the option, it has none. */
export class KnownFailures {
  readonly file: KnownFile;
  readonly lines: GlobRules[];
  /** Most lines name one id, and looking those up keeps a long file quick. */
  readonly #byId: Map<string, GlobRules[]>;
  readonly #globs: GlobRules[];

  constructor({ known, updateKnown, cwd }: Settings, vocabulary: string[]) {
    const shownName = known === undefined ? '' : path.relative(cwd, known);
    const text = known === undefined ? '' : readKnownText(known, shownName);
    if (text === undefined && !updateKnown)
      throw new UserError(
        `there is no file ${shownName} of known failures. Check the path, or write the file with --update-known.`,
      );
    this.file = parseKnownFile(text ?? '', shownName, vocabulary);
    this.lines = this.file.entries.map((entry) => {
      const { glob, selector, way, line } = entry;
      const [origin, value] = [`${shownName}:${line}`, entry.reason || NO_REASON];
      const setting = { name: 'known', value, origin };
      const rules = [{ selector, fields: { knownFailure: { reason: value, way } }, setting }];
      return { glob, origin, matches: matcherOf(entry), rules };
    });
    const isExact = (_: GlobRules, index: number): boolean =>
      this.file.entries[index]?.isExact ?? false;
    this.#byId = groupBy(this.lines.filter(isExact), ({ glob }) => glob);
    this.#globs = this.lines.filter((line, index) => !isExact(line, index));
    requireFewGlobs(this.#globs, shownName);
  }

  /** Adds the lines that match the test. One that names it comes last, and so gives the reason. */
  applyTo(found: FoundTest): FoundTest {
    const named = (this.#byId.get(found.id.normalize()) ?? []).flatMap(({ rules }) => rules);
    return { ...found, rules: [...found.rules, ...rulesMatching(found.id, this.#globs), ...named] };
  }
}
