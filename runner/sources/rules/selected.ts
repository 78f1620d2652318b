import type { Settings } from '../../config/settings.ts';
import type { ResultKey } from '../../model/result.ts';
import type { Test } from '../../model/test.ts';
import { whyNoLibc, type Tuple } from '../../model/tuple.ts';
import type { Variant } from '../../model/variant.ts';
import { platformOf } from '../../platforms/choose.ts';
import { describeTest, type FoundTest } from './found-test.ts';
import { untriedBug } from './untried-tools.ts';

/** One test on one variant, which gives one result. */
export interface Selected {
  key: ResultKey;
  found: FoundTest;
  variant: Variant;
  /** The selector words that the variant matches. */
  selectorWords: ReadonlySet<string>;
  test: Test;
  /** Why the tuple cannot run the test. It is not set for a test that asks to be skipped anyway. */
  tupleLimit?: string;
}

function limitOf(test: Test, tuple: Tuple): string | undefined {
  const { mode, sources } = test;
  const noLibc = mode === 'hosted' && whyNoLibc(tuple);
  if (noLibc) return `${tuple.name} runs no hosted cases: ${noLibc}`;
  if (mode === 'freestanding' && sources.sanitizers?.includes('address'))
    return 'AddressSanitizer needs a C library, so it checks only hosted cases';
  return platformOf(tuple).whyCannotRun?.(tuple, test);
}

export function selectOn(
  found: FoundTest,
  variant: Variant,
  selectorWords: ReadonlySet<string>,
  settings: Settings,
): Selected {
  const test = describeTest(found, variant, selectorWords, settings);
  const xfail = found.isBundled ? untriedBug(found, selectorWords) : undefined;
  if (xfail) test.expectation = { ...test.expectation, xfail, knownWays: undefined, mayPass: true };
  const { tuple } = variant;
  const tupleLimit = test.skip === undefined ? limitOf(test, tuple) : undefined;
  const key = { case: test.id, tuple: tuple.name, variant: variant.name };
  return { key, found, variant, selectorWords, test, tupleLimit };
}
