// Reads cmocka's subunit format, which has no line for the start or the end of a group.
import { TestList, withLine } from '../judge/test-list.ts';
import { cmockaFailure, GROUP_FIXTURE, groupFixtureName } from './cmocka-failure.ts';
import type { PrintedReport } from './printed-reports.ts';

const FAILURE = /(?:failure|error): (.*?) \[(.*)$/;

/** Returns undefined if no test begins in the lines, and no group's fixture fails. */
export function parseCmockaSubunit(lines: Iterable<string>): PrintedReport | undefined {
  const list = new TestList();
  let running: string | undefined;
  let failure: { name: string; text: string } | undefined;
  for (const line of lines) {
    const [, name = '', text = ''] = (!failure && line.includes(' [') && FAILURE.exec(line)) || [];
    const fixture = GROUP_FIXTURE.exec(text)?.[1];
    if (failure) failure.text = withLine(failure.text, line.replace(/(?:^| )\]$/, ''));
    else if (fixture) list.add(cmockaFailure(groupFixtureName(name, fixture), ''));
    else if (running === undefined) running = /test: (.+)$/.exec(line)?.[1];
    else if (name === running) failure = { name, text: text.trim().replace(/ \]$/, '') };
    else if (line.endsWith(`success: ${running}`) || line.endsWith(`skip: ${running}`)) {
      const status = line.endsWith(`skip: ${running}`) ? 'skip' : 'pass';
      list.add({ name: running, status, message: '' });
      running = undefined;
    }
    if (failure && /(?:^| )\]$/.test(line)) {
      list.add(cmockaFailure(failure.name, failure.text));
      running = failure = undefined;
    }
  }
  const contents = list.contents();
  if (contents.total === 0 && running === undefined) return undefined;
  return {
    ...contents,
    summaries: Number(contents.total > 0),
    isPartial: true,
    unfinished: running === undefined ? undefined : { running: { name: running } },
  };
}
