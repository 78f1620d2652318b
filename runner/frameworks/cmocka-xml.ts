// Reads cmocka's XML. A group is written all at once, when its tests have ended.
import { TestList, withLine } from '../judge/test-list.ts';
import { cmockaFailure, groupFixtureName } from './cmocka-failure.ts';
import type { PrintedReport } from './printed-reports.ts';
import { fromXml } from './xml-lines.ts';

// Version 1 does not escape names, so the patterns go by what follows them.
const GROUP =
  /^ {2}<testsuite name="(.*)" time="[^"]*" tests="(\d+)" failures="\d+" errors="(\d+)" skipped="\d+" >$/;
const TEST = /^ {4}<testcase name="(.*)" time="([^"]*)" >$/;
const FAILURE_MARKUP = /^ {6}<failure(?:><!\[CDATA\[| message=.*)|\]\]><\/failure>$/g;

/** Returns undefined if the lines hold no group. */
export function parseCmockaXml(lines: Iterable<string>): PrintedReport | undefined {
  const list = new TestList();
  let summaries = 0;
  let test: { name: string; durationMs: number; isSkipped?: boolean; text?: string } | undefined;
  for (const line of lines) {
    const [group, start] = line.endsWith('" >') ? [GROUP.exec(line), TEST.exec(line)] : [];
    if (group) {
      summaries++;
      const [, name = '', tests, errors] = group;
      if (tests === '0' && errors !== '0')
        list.add(cmockaFailure(groupFixtureName(fromXml(name), 'SETUP'), ''));
    } else if (start && summaries > 0)
      test = {
        name: fromXml(start[1] ?? ''),
        durationMs: Math.round(Number(start[2]) * 1000) || 0,
      };
    else if (!test) continue;
    else if (line === '    </testcase>') {
      const { name, durationMs, isSkipped, text } = test;
      if (text !== undefined) list.add({ ...cmockaFailure(name, text), durationMs });
      else list.add({ name, status: isSkipped ? 'skip' : 'pass', message: '', durationMs });
      test = undefined;
    } else if (test.text !== undefined || line.startsWith('      <failure'))
      test.text = withLine(test.text ?? '', line.replace(FAILURE_MARKUP, ''));
    else test.isSkipped ||= line === '      <skipped/>';
  }
  return summaries > 0 ? { ...list.contents(), summaries, isPartial: true } : undefined;
}
