// Reads cmocka's TAP, which is not standard: each group has its own plan and numbers, and version 1
// marks a skipped test `not ok`.
import { TestList, withLine } from '../judge/test-list.ts';
import { cmockaFailure, GROUP_FIXTURE, groupFixtureName } from './cmocka-failure.ts';
import type { PrintedReport } from './printed-reports.ts';

const PLAN = /1\.\.\d+$/;
const POINT = /(not )?ok (\d+) (?:# SKIP (.*)|- (.*?)( # SKIP)?)$/;
const GROUP_END = /# (not )?ok - /;
/** Version 1 puts the text about a failed fixture on the line of its test. */
const TEXT_AFTER_NAME = / (?=Could not run test: |\[ {2}FAILED {2}\] GROUP )/;
/** A comment of version 1, or a line of the message in version 2's YAML. */
const DIAGNOSTIC = /^(?:# | {4})(.*)$|^ {2}message: '(.*)'$/;

/** Returns undefined if the lines hold no plan. */
export function parseCmockaTap(lines: Iterable<string>): PrintedReport | undefined {
  const list = new TestList();
  let [plans, summaries] = [0, 0];
  let failure: { name: string; text: string } | undefined;
  let hasFailedGroup = false;
  const endFailure = (): void => {
    if (!failure) return;
    const fixture = GROUP_FIXTURE.exec(failure.text)?.[1];
    const name = fixture ? groupFixtureName(failure.name, fixture) : failure.name;
    list.add(cmockaFailure(name, failure.text));
    failure = undefined;
  };

  for (const line of lines) {
    const isInGroup = plans > summaries;
    const [end, point] = line.includes('ok ') ? [GROUP_END.exec(line), POINT.exec(line)] : [];
    if (!isInGroup) plans += Number(PLAN.test(line));
    else if (end) {
      endFailure();
      summaries++;
      hasFailedGroup ||= end[1] !== undefined;
    } else if (point) {
      endFailure();
      const [, not, , skipped, described = '', skip] = point;
      const [name = '', text = ''] = (skipped ?? described).split(TEXT_AFTER_NAME);
      if (skipped !== undefined || skip) list.add({ name, status: 'skip', message: '' });
      else if (not) failure = { name, text };
      else list.add({ name, status: 'pass', message: '' });
    } else if (failure) {
      const [, comment, quoted] = DIAGNOSTIC.exec(line) ?? [];
      const said = comment ?? quoted ?? (line.includes(': error: ') ? line : undefined);
      if (said !== undefined) failure.text = withLine(failure.text, said);
    }
  }
  endFailure();
  if (plans === 0) return undefined;
  const contents = list.contents();
  return {
    ...contents,
    failed: Math.max(contents.failed, Number(hasFailedGroup)),
    summaries,
    unfinished: plans > summaries ? {} : undefined,
  };
}
