// Describes how a test fails, in terms that stay the same from run to run.
import { isFailure, type FailureWay, type InnerTest, type Result } from './result.ts';
import { compareText } from './text/words.ts';

const INNER_FAILURES = /(?:; )?(?:before that, )?(\d+) of \d+ tests? failed.*$/s;

/** Drops what depends on the machine, the options or the number of inner tests that pass. */
export const steadyPartOf = (message: string): string =>
  message
    .replace(/ on run \d+ of \d+$/, '')
    .replace(INNER_FAILURES, '')
    .replace(/^timed out after [\d.]+ ?[a-z]+/, 'timed out')
    .replace(/\b0x[\da-f]+/gi, '0x')
    .replace(/(?<![^\s'"`(])\/(?:[^\s/]+\/)+/g, '');

/** Names a failed inner test, or each part of it that failed. */
export const failedNames = ({ name, failedParts }: InnerTest): string[] =>
  failedParts?.map((part) => (part ? `${name} / ${part}` : name)) ?? [name];

export function failureWayOf(
  { status, message }: Pick<Result, 'status' | 'message'>,
  inner: Result['tests'] = [],
): FailureWay {
  const failed = inner.filter((test) => isFailure(test.status));
  const unnamed = Number(INNER_FAILURES.exec(message)?.[1] ?? 0) - failed.length;
  const tests = failed.flatMap(failedNames);
  return {
    how: [status, steadyPartOf(message)].filter(Boolean).join(': '),
    ...(tests.length > 0 && { tests: tests.toSorted(compareText) }),
    ...(unnamed > 0 && { unnamed }),
  };
}

/** Writes a way as a file of known failures holds it. */
export function formatWay({ how, tests = [], unnamed }: FailureWay): string {
  const inner = unnamed ? [...tests, `${unnamed} unnamed`] : tests;
  return (inner.length > 0 ? `${how}; tests: ${inner.join(', ')}` : how).normalize();
}

/** The same way with fewer failing tests inside is no worse. */
export function isWorseWay(before: FailureWay, after: FailureWay): boolean {
  const failedBefore = new Set(before.tests);
  return (
    after.how !== before.how ||
    (after.unnamed ?? 0) > (before.unnamed ?? 0) ||
    (after.tests ?? []).some((name) => !failedBefore.has(name))
  );
}
