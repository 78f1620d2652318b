// Judges a run as the project's own build system would.
import { inheritedValues } from '../../host/inherited.ts';
import { judgeEnding, PASS, type Verdict } from '../../judge/ending.ts';
import type { Outcome } from '../../model/outcome.ts';
import { hasOutputPatterns, type CTestEnding, type MesonEnding } from '../../model/test.ts';
import type { Execution } from '../../platforms/executor.ts';
import { cmakeRegex } from './cmake-regex.ts';

const MESON_SKIP = 77;
/** With this code a test says that it could not even be set up, so `should_fail` does not apply. */
const MESON_HARD_ERROR = 99;

/** Unlike a case's exit code, a project's is not the number of a check. */
const judgePlainly = (outcome: Outcome): Verdict =>
  outcome.kind === 'exited' && outcome.code !== 0
    ? { status: 'fail', message: `exit ${outcome.code}` }
    : judgeEnding(outcome, undefined, 'hosted');

const shown = (pattern: string): string => inheritedValues().text(pattern);

export function judgeAsCTest({ outcome, stdout }: Execution, ending: CTestEnding): Verdict {
  // Neither a pattern nor WILL_FAIL excuses a crash or a timeout.
  if (outcome.kind !== 'exited') return judgePlainly(outcome);
  const { willFail, skipCode, passPatterns, failPatterns, skipPatterns } = ending;
  if (outcome.code === skipCode)
    return { status: 'skip', message: `exit ${skipCode}, its SKIP_RETURN_CODE` };
  const hasPatterns = hasOutputPatterns({ ending });
  if (hasPatterns && !stdout.isWhole)
    return {
      status: 'error',
      message: 'its output is over the limit of 64 MB for a test with patterns',
    };
  const output = hasPatterns ? asCTestReadsIt(stdout.bytes()) : '';
  const firstMatch = (patterns: string[]): string | undefined =>
    patterns.find((pattern) => cmakeRegex(pattern)?.test(output));

  const skipped = firstMatch(skipPatterns);
  if (skipped !== undefined)
    return { status: 'skip', message: `output matches SKIP_REGULAR_EXPRESSION ${shown(skipped)}` };
  const forbidden = firstMatch(failPatterns);
  const fail = (message: string): Verdict => ({ status: 'fail', message });
  let verdict = passPatterns.length > 0 ? PASS : judgePlainly(outcome);
  if (passPatterns.length > 0 && firstMatch(passPatterns) === undefined)
    verdict = fail(
      `output does not match PASS_REGULAR_EXPRESSION ${shown(passPatterns.join(' or '))}`,
    );
  if (forbidden !== undefined)
    verdict = fail(`output matches FAIL_REGULAR_EXPRESSION ${shown(forbidden)}`);
  if (!willFail) return verdict;
  return verdict.status === 'pass' ? fail('succeeded, but has WILL_FAIL') : PASS;
}

/** CTest reads output by lines, which a zero byte also ends, and puts LF after each. */
function asCTestReadsIt(bytes: Buffer): string {
  const text = bytes.toString('latin1').replaceAll('\r\n', '\n').replaceAll('\0', '\n');
  return text === '' || text.endsWith('\n') ? text : `${text}\n`;
}

export function judgeAsMeson(
  { outcome }: Execution,
  { shouldFail }: MesonEnding,
  isTap: boolean,
): Verdict {
  const verdict = judgePlainly(outcome);
  // A TAP test also depends on what it printed, which `judge/inner/` reads next.
  if (isTap) return verdict;
  const code = outcome.kind === 'exited' ? outcome.code : undefined;
  if (code === MESON_SKIP) return { status: 'skip', message: `exit ${MESON_SKIP}` };
  if (!shouldFail || code === MESON_HARD_ERROR) return verdict;
  if (verdict.status === 'pass') return { status: 'xpass', message: 'passed, but has should_fail' };
  const hasFailed = outcome.kind === 'exited' || outcome.kind === 'signalled';
  return hasFailed ? { status: 'xfail', message: `should_fail (${verdict.message})` } : verdict;
}
