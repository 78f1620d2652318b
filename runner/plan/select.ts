import path from 'node:path';
import { discoverCases } from '../discover/case-files.ts';
import { mergeOptions, type Case, type CaseOptions } from '../model/test.ts';
import { UserError } from '../model/errors.ts';
import { keyOf, type ResultKey } from '../model/result.ts';
import { selects } from '../model/text/selector.ts';
import type { Settings } from '../model/settings.ts';
import type { Mode } from '../model/tuple.ts';
import { compareText, unique } from '../model/text/words.ts';
import type { Compiler } from '../toolchain/toolchain.ts';
import {
  selectorWordsOf,
  levelWarnings,
  variantsOf,
  vocabularyOf,
  type Variant,
} from './variants.ts';

/** One case on one variant, with the directives that apply there. */
export interface Selected {
  key: ResultKey;
  testCase: Case;
  variant: Variant;
  options: CaseOptions;
  mode: Mode;
  /** Why the tuple cannot run it, unless the case is skipped in any event. */
  lack?: string;
}

export interface Selection {
  variants: Variant[];
  /** By case, then by variant. */
  selected: Selected[];
  /** What `--failed` and `--shard` left out of that. */
  leftOut: Selected[];
  /** With `--shard`: what all the shards hold together, in the order in which it is dealt out. */
  dealt: Selected[] | undefined;
}

export function applyDirectives(
  testCase: Case,
  variant: Variant,
  facts: Set<string>,
  settings: Settings,
): Selected {
  const { cflags, ldflags, sources } = settings;
  const applying = testCase.directives.filter(({ selector }) => selects(selector, facts));
  const hosted = settings.hosted && !testCase.isBundled;
  const options = mergeOptions([
    { cflags, ldflags, hosted },
    ...applying.map((one) => one.options),
    { sources },
  ]);
  const { tuple } = variant;
  const lack =
    options.skip === undefined && options.hosted && !tuple.traits.includes('libc')
      ? `${tuple.name} runs no hosted cases: ${tuple.lacks['libc'] ?? 'it has no C library'}`
      : undefined;
  return {
    key: { case: testCase.id, tuple: tuple.name, variant: variant.name },
    testCase,
    variant,
    options,
    mode: options.hosted ? 'hosted' : 'freestanding',
    lack,
  };
}

/** What `test` would run. `compilerOf` serves selectors such as `[clang-14]`. */
export async function selectTests(
  settings: Settings,
  compilerOf: (variant: Variant) => Promise<Compiler | undefined>,
  warn: (message: string) => void,
): Promise<Selection> {
  const variants = variantsOf(settings);
  const { cases, found, warnings } = discoverCases(settings, vocabularyOf(settings));
  for (const warning of [...warnings, ...levelWarnings(settings)]) warn(warning);
  const where = settings.paths.map((given) => path.relative(settings.cwd, given) || '.').join(', ');
  if (found === 0)
    throw new UserError(
      `no cases in ${where || 'the config'}. Name .c or .cpp files, or use --bundled.`,
    );
  if (cases.length === 0) {
    throw new UserError(
      `no case selected: --filter and --exclude leave none of ${found}. "kit-rt list" shows the ids.`,
    );
  }

  const facts = await Promise.all(
    variants.map(async (variant) =>
      selectorWordsOf(variant, await compilerOf(variant), settings.knownTuples),
    ),
  );
  const all = cases.flatMap((testCase) =>
    variants.map((variant, index) =>
      applyDirectives(testCase, variant, facts[index] ?? new Set(), settings),
    ),
  );
  const tagged = withTags(all, settings.tags);
  const wanted = tagged.filter(({ key }) => settings.only?.has(keyOf(key)) ?? true);
  if (wanted.length === 0) {
    throw new UserError(
      'no case selected: the last run did not fail on any of these cases, tuples and variants. Give the options that it had, or drop --failed.',
    );
  }
  const { shard } = settings;
  const dealt = shard && inDealingOrder(wanted);
  const mine = new Set(
    shard && dealt ? dealt.filter((_, at) => at % shard.count === shard.index - 1) : wanted,
  );
  return {
    variants,
    selected: tagged.filter((one) => mine.has(one)),
    leftOut: tagged.filter((one) => !mine.has(one)),
    dealt,
  };
}

/** A case's folder counts as one of its tags. */
export const tagsOf = ({ testCase, options }: Selected): string[] =>
  unique([...options.tags, ...testCase.id.split('/').slice(-2, -1)]);

function withTags(all: Selected[], tags: string[]): Selected[] {
  if (tags.length === 0) return all;
  const wanted = new Set(tags.map((tag) => tag.toLowerCase()));
  const tagged = all.filter((one) => tagsOf(one).some((tag) => wanted.has(tag.toLowerCase())));
  if (tagged.length > 0) return tagged;
  const known = unique(all.flatMap(tagsOf)).slice(0, 30).join(', ') || 'none';
  throw new UserError(
    `no case selected: none has the tag ${tags.join(' or ')}. The tags are: ${known}.`,
  );
}

/** Shards are dealt out like cards, in an order that depends on the results' names alone. */
const inDealingOrder = (selected: Selected[]): Selected[] =>
  selected
    .map((one) => ({
      one,
      name: [one.key.tuple, one.key.variant, one.key.case.normalize()].join('\0'),
    }))
    .toSorted((a, b) => compareText(a.name, b.name))
    .map(({ one }) => one);
