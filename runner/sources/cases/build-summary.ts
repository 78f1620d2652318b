import type { BuildFailure } from '../../model/outcome.ts';
import type { Test } from '../../model/test.ts';
import { errorLinesOf } from '../../diagnose/hints/symptoms.ts';

export const USE_HOSTED = 'pass --hosted, or add "// kit: hosted"';

export const undefinedSymbol = (symbol: string): RegExp =>
  new RegExp(`undefined (?:symbol:? |reference to )[\`']?${symbol}\\b(\\(\\))?`);

/** Returns the build failure's summary, or a clearer one if the entry point is missing. */
export function summarizeBuild(
  { mode, project }: Test,
  { summary, diagnostics }: BuildFailure,
): string {
  if (project) return summary;
  const errors = errorLinesOf(diagnostics);
  if (mode === 'freestanding' && undefinedSymbol('test_main').test(errors)) {
    return `the case defines no test_main; if it has main, ${USE_HOSTED}`;
  }
  if (mode === 'hosted' && undefinedSymbol('main').test(errors)) {
    return 'a hosted case must define main; if it has test_main, drop --hosted or "// kit: hosted"';
  }
  return summary;
}
