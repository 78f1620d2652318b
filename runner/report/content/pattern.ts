import { unique } from '../../model/collections.ts';
import type { VariantInfo } from '../../model/report.ts';
import { isFailure, isPass, type Result } from '../../model/result.ts';

/** A property shared by every variant on which a case fails. */
interface Clue {
  /** Whether `words` is a trait that the variants have, a trait they lack, or a whole phrase. */
  kind: 'has' | 'lacks' | 'phrase';
  words: string;
  holds: (suite: VariantInfo) => boolean;
}

function valueClue(
  failing: VariantInfo[],
  lead: string,
  valueOf: (suite: VariantInfo) => string,
): Clue {
  const values = unique(failing.map(valueOf));
  return {
    kind: 'phrase',
    words: `${lead} ${values.join(', ')}`,
    holds: (suite) => values.includes(valueOf(suite)),
  };
}

function traitClues(failing: VariantInfo[], passing: VariantInfo[]): Clue[] {
  const traits = unique([...failing, ...passing].flatMap((suite) => suite.traits));
  const clues = (['has', 'lacks'] as const).flatMap((kind) =>
    traits.map((words): Clue => {
      return { kind, words, holds: (suite) => suite.traits.includes(words) === (kind === 'has') };
    }),
  );
  return clues.filter((clue) => failing.every(clue.holds));
}

const countTuples = (suites: VariantInfo[]): number =>
  unique(suites.map(({ tuple }) => tuple)).length;

/** Returns the sets of clues to try in turn. Traits come first, as they say more than tuples. */
function cluesOf(failing: VariantInfo[], passing: VariantInfo[]): Clue[][] {
  const tuples = valueClue(failing, 'on', (suite) => suite.tuple);
  const traits = traitClues(failing, passing);
  const variants = [
    valueClue(failing, 'with', (suite) => suite.cc ?? 'the default compiler'),
    valueClue(failing, 'at', (suite) => `O${suite.opt}`),
    valueClue(failing, 'with CPU', (suite) => suite.cpu ?? 'default'),
  ];
  if (countTuples(failing) > 1)
    return [
      [...traits, ...variants],
      [tuples, ...variants],
    ];
  // One failing tuple is too little evidence to blame a trait, so a trait that only this tuple has
  // is merely mentioned.
  const others = passing.filter((suite) => !tuples.holds(suite));
  const own = traits.filter(({ kind, holds }) => kind === 'has' && !others.some(holds));
  if (own.length > 0 && countTuples(others) > 1)
    tuples.words += ` (the one ${own.map(({ words }) => words).join(', ')} tuple here)`;
  return [[tuples, ...variants]];
}

/** Joins clues into a phrase such as `on 32bit tuples without libc at O2`. */
function sentenceOf(clues: Clue[]): string {
  const words = (kind: Clue['kind']): string[] =>
    clues.filter((clue) => clue.kind === kind).map((clue) => clue.words);
  const [has, lacks] = [words('has'), words('lacks')];
  return [
    ...(has.length + lacks.length > 0 ? ['on', ...has, 'tuples'] : []),
    ...(lacks.length > 0 ? ['without', lacks.join(' or ')] : []),
    ...words('phrase'),
  ].join(' ');
}

function choose<T>(items: T[], count: number): T[][] {
  if (count === 0) return [[]];
  return items.flatMap((item, index) =>
    choose(items.slice(index + 1), count - 1).map((rest) => [item, ...rest]),
  );
}

const MAX_CLUES = 3;

/** The traits of one family exclude each other, so having one implies lacking the others. */
const familyOf = (trait: string): string =>
  trait.replace(
    /^(?:32|64)(?=bit$)|^(?:big|little)(?=-endian$)|^(?:un)?signed(?=-char$)|(?<=^long-double-)\d+$|^(?:g?libc|musl)$/,
    '',
  );

/** Drops each explanation that only repeats an earlier one, as "without 64bit" does "32bit". */
function withoutRestatements(explanations: Clue[][]): Clue[][] {
  const topics = explanations.map((clues) =>
    clues
      .map(({ words }) => familyOf(words))
      .toSorted()
      .join(),
  );
  return explanations.filter((_, at) => topics.indexOf(topics[at] ?? '') === at);
}

/**
 * Describes where a case fails, such as `fails only with clang-14`. It uses the fewest facts about
 * compiler, level, CPU, tuple and trait that separate the failures from the passes. If
 * several sets of facts do that, the run cannot tell them apart, so all are named.
 */
export function patternOf(
  suites: VariantInfo[],
  cells: (Result | undefined)[],
): string | undefined {
  const failing = suites.filter((_, column) => {
    const status = cells[column]?.status;
    return status !== undefined && status !== 'xpass' && isFailure(status);
  });
  if (failing.length === 0) return undefined;
  // An unexpected pass is still a pass of the code under test.
  const passing = suites.filter((_, column) => {
    const status = cells[column]?.status;
    return status !== undefined && (status === 'xpass' || isPass(status));
  });
  if (passing.length === 0) return failing.length > 1 ? 'fails wherever it ran' : undefined;

  for (const clues of cluesOf(failing, passing)) {
    const distinguishing = clues.filter((clue) => !passing.every(clue.holds));
    for (let count = 1; count <= MAX_CLUES; count++) {
      const fitting = choose(distinguishing, count).filter(
        (some) => !passing.some((suite) => some.every((clue) => clue.holds(suite))),
      );
      const sentences = withoutRestatements(fitting).map(sentenceOf);
      if (sentences.length === 0) continue;
      const also =
        sentences.length > 1 ? `; equally, only ${sentences.slice(1).join(', or ')}` : '';
      return `fails only ${sentences[0]}${also}`;
    }
  }
  return undefined;
}
