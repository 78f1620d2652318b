// Decides whether the failures of different cases have one cause. A wrong "yes" hides a failure
// behind another, so the evidence must be a shared place in the source or a message that explains
// itself. Two cases that both end in `check 3` have nothing in common.
import { unique } from '../../model/collections.ts';
import type { Location, Result, Status } from '../../model/result.ts';
import { failedTestsOf } from './inner-tests.ts';

/** The message of each of these names the fault. That of a pass is what a sanitizer printed. */
const TELLING_STATUSES: Status[] = ['build-error', 'error', 'xpass', 'pass'];

const lineName = ({ file, line }: Location): string => `${file}:${line}`;

/** Names the place in the source where a result went wrong, if that is known. */
export function faultPlaceOf(result: Result): string | undefined {
  const { status, location, threads } = result;
  const top = threads[0]?.frames.find((frame) => frame.file !== null);
  // The line that a hung case was on when it timed out is a matter of chance.
  if (status === 'timeout' && top?.function) {
    const own = threads[0]?.frames.find((frame) => frame.file === location?.file) ?? top;
    return `${own.function ?? '??'} in ${own.file}`;
  }
  if (location) return lineName(location);
  const inner = failedTestsOf(result).map((test) => test.location);
  if (status === 'fail' && inner.length > 0 && inner.every((place) => place !== undefined))
    return unique(inner.map(lineName)).sort().join(', ');
  return top?.file && top.line ? lineName({ file: top.file, line: top.line }) : undefined;
}

/** One faulty line gives each case its own check number, operands and addresses. */
const withoutValues = (message: string): string => message.replace(/-?\b\d[\da-fx.]*/gi, '#');

/** Returns a text that is equal for results with one cause, or undefined if the cause is unknown. */
export function causeKeyOf(result: Result): string | undefined {
  const { status, message, signal, tests } = result;
  if (status === 'flaky') return undefined;
  const place = faultPlaceOf(result);
  if (place === undefined) {
    const explainsItself = TELLING_STATUSES.includes(status);
    return explainsItself && message ? JSON.stringify([status, message]) : undefined;
  }
  // The message of a program with inner tests names those tests, and so differs in every program.
  return JSON.stringify([status, place, tests ? signal : withoutValues(message)]);
}
