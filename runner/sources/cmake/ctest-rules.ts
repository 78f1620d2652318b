// Judges a run as CTest would.
import { inheritedValues } from '../../host/inherited.ts';
import { judgePlainly, PASS } from '../../judge/ending.ts';
import type { ObservedRun } from '../../model/outcome.ts';
import type { Verdict } from '../../model/result.ts';
import type { OwnRules } from '../../model/test.ts';
import { cmakeRegex } from './cmake-regex.ts';

/** Patterns are matched against the whole output, up to this size. */
const LARGEST_MATCHED_OUTPUT = 64 * 2 ** 20;

/** The properties of a test that decide its verdict. The patterns are in CMake's own syntax. */
interface VerdictProperties {
  willFail: boolean;
  skipCode?: number;
  passPatterns: string[];
  failPatterns: string[];
  skipPatterns: string[];
}

const hasAnyPattern = ({ passPatterns, failPatterns, skipPatterns }: VerdictProperties): boolean =>
  passPatterns.length + failPatterns.length + skipPatterns.length > 0;

export const ctestRules = (properties: VerdictProperties): OwnRules => ({
  kind: 'own',
  judge: (run) => judgeAsCTest(run, properties),
  allowsInnerFailures: properties.willFail || properties.passPatterns.length > 0,
  skipsByOutput: (outcome) => !('code' in outcome && outcome.code === properties.skipCode),
  joinsOutput: true,
  stdoutLimit: hasAnyPattern(properties) ? LARGEST_MATCHED_OUTPUT : undefined,
});

const shown = (pattern: string): string => inheritedValues().text(pattern);

function judgeAsCTest({ outcome, stdout }: ObservedRun, properties: VerdictProperties): Verdict {
  // Neither a pattern nor WILL_FAIL excuses a crash or a timeout.
  if (outcome.kind !== 'exited') return judgePlainly(outcome);
  const { willFail, skipCode, passPatterns, failPatterns, skipPatterns } = properties;
  if (outcome.code === skipCode)
    return { status: 'skip', message: `exit ${skipCode}, its SKIP_RETURN_CODE` };
  const hasPatterns = hasAnyPattern(properties);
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
