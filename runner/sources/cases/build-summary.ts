import type { BuildFailure } from '../../model/outcome.ts';
import type { Test } from '../../model/test.ts';
import type { Tuple } from '../../model/tuple.ts';
import {
  describeOverflow,
  errorLinesOf,
  undefinedSymbol,
} from '../../model/text/build-messages.ts';

export const USE_HOSTED = 'pass --hosted, or add "// kit: hosted"';

/** Returns the build failure's summary, or a clearer one if the entry point is missing or memory is short. */
export function summarizeBuild(
  { mode }: Test,
  { board }: Tuple,
  { summary, diagnostics }: BuildFailure,
): string {
  const errors = errorLinesOf(diagnostics);
  if (mode === 'freestanding' && undefinedSymbol('test_main').test(errors)) {
    return `the case defines no test_main; if it has main, ${USE_HOSTED}`;
  }
  if (mode === 'hosted' && undefinedSymbol('(?:__real_)?main').test(errors)) {
    return 'a hosted case must define main; if it has test_main, drop --hosted or "// kit: hosted"';
  }
  return (board && describeOverflow(diagnostics)) ?? summary;
}
