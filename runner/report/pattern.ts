import type { Suite } from '../model/report.ts';
import { isFailure, isPass, type Result } from '../model/result.ts';
import { unique } from '../model/words.ts';

/** Something that holds for every suite on which a case fails. */
interface Clue {
  words: string;
  holds: (suite: Suite) => boolean;
}

interface Trait {
  /** Words the trait around a noun: `32bit tuples`, `tuple without libc`. */
  kind: (noun: string) => string;
  holds: (suite: Suite) => boolean;
}

function valueClue(failing: Suite[], lead: string, valueOf: (suite: Suite) => string): Clue {
  const values = unique(failing.map(valueOf));
  return {
    words: `${lead} ${values.join(' or ')}`,
    holds: (suite) => values.includes(valueOf(suite)),
  };
}

/** The traits that all the failing suites have, then those that they all lack. */
function traitsOf(failing: Suite[], passing: Suite[]): Trait[] {
  const has = (trait: string) => (suite: Suite) => suite.traits.includes(trait);
  const traits = unique([...failing, ...passing].flatMap((suite) => suite.traits));
  const shared = traits.filter((trait) => failing.every(has(trait)));
  const lacked = traits.filter((trait) => !failing.some(has(trait)));
  return [
    ...shared.map((trait) => ({ kind: (noun: string) => `${trait} ${noun}`, holds: has(trait) })),
    ...lacked.map((trait) => ({
      kind: (noun: string) => `${noun} without ${trait}`,
      holds: (suite: Suite) => !has(trait)(suite),
    })),
  ];
}

/** In the order in which they read well together. */
function cluesOf(failing: Suite[], passing: Suite[]): Clue[] {
  const tuple = valueClue(failing, 'on', (suite) => suite.tuple);
  const traits = traitsOf(failing, passing);
  const variants = [
    valueClue(failing, 'with', (suite) => suite.cc ?? 'the default compiler'),
    valueClue(failing, 'at', (suite) => suite.opt),
    valueClue(failing, 'with CPU', (suite) => suite.cpu ?? 'default'),
  ];
  if (unique(failing.map((suite) => suite.tuple)).length > 1) {
    return [
      ...traits.map(({ kind, holds }) => ({ words: `on ${kind('tuples')}`, holds })),
      ...variants,
    ];
  }
  // One tuple is too little to blame a trait, so one that sets it apart is only mentioned.
  const others = passing.filter((suite) => !tuple.holds(suite));
  const trait = traits.find((clue) => !others.some(clue.holds));
  if (trait && unique(others.map((suite) => suite.tuple)).length > 1) {
    tuple.words += ` (the one ${trait.kind('tuple')} here)`;
  }
  return [tuple, ...variants];
}

function choose<T>(items: T[], count: number): T[][] {
  if (count === 0) return [[]];
  return items.flatMap((item, index) =>
    choose(items.slice(index + 1), count - 1).map((rest) => [item, ...rest]),
  );
}

const MAX_CLUES = 3;

/** The fewest of compiler, level, CPU, tuple and trait that tell a case's failures from its passes. */
export function patternOf(suites: Suite[], cells: (Result | undefined)[]): string | undefined {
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

  const clues = cluesOf(failing, passing).filter((clue) => !passing.every(clue.holds));
  for (let count = 1; count <= MAX_CLUES; count++) {
    for (const chosen of choose(clues, count)) {
      if (passing.some((suite) => chosen.every((clue) => clue.holds(suite)))) continue;
      return `fails only ${chosen.map((clue) => clue.words).join(' ')}`;
    }
  }
  return undefined;
}
