// Reads cmocka's standard format. A test whose fixture fails begins on standard output, and in
// version 1 never ends there.
import { TestList } from '../judge/test-list.ts';
import type { Status } from '../model/result.ts';
import type { CmockaErrors } from './cmocka-errors.ts';
import { cmockaFailure, groupFixtureName } from './cmocka-failure.ts';
import type { PrintedReport } from './printed-reports.ts';

const PROGRESS = /\[( RUN {6}| {7}OK | {2}FAILED {2}| {2}SKIPPED |={10})\] (.*)$/s;
const GROUP_START = /^(?:(.*): )?Running (\d+) test\(s\)\.$/;
const GROUP_END = /^(?:.*: )?(\d+) test\(s\) run\.$/;
const ENDINGS: Record<string, Status> = { OK: 'pass', FAILED: 'fail', SKIPPED: 'skip' };

interface BegunTest {
  name: string;
  status?: Status;
}

interface CmockaGroup {
  name: string;
  planned: number;
  latest?: BegunTest;
}

interface CmockaProgress {
  begun: BegunTest[];
  groups: number;
  /** The groups that began and did not end. */
  open: CmockaGroup[];
  /** The groups that ran none of their tests. */
  unready: string[];
}

/** A test's end is matched by name, since programs that run side by side mix their lines. */
function readProgress(lines: Iterable<string>): CmockaProgress {
  const progress: CmockaProgress = { begun: [], groups: 0, open: [], unready: [] };
  const unended = new Map<string, BegunTest[]>();
  for (const line of lines) {
    const [, padded, rest = ''] = (line.includes('] ') && PROGRESS.exec(line)) || [];
    if (padded === undefined) continue;
    const [tag, group] = [padded.trim(), progress.open.at(-1)];
    const start = tag.startsWith('=') && GROUP_START.exec(rest);
    const end = tag.startsWith('=') && GROUP_END.exec(rest);
    if (start) {
      progress.open.push({ name: start[1] ?? 'a group', planned: Number(start[2]) });
      progress.groups++;
    } else if (end && group) {
      if (end[1] === '0' && group.planned > 0) progress.unready.push(group.name);
      progress.open.pop();
    } else if (tag === 'RUN' && group) {
      progress.begun.push((group.latest = { name: rest }));
      unended.set(rest, [...(unended.get(rest) ?? []).slice(-99), group.latest]);
    } else if (ENDINGS[tag] && progress.open.length > 0)
      Object.assign(unended.get(rest)?.pop() ?? {}, { status: ENDINGS[tag] });
  }
  return progress;
}

/** Gives the text about each failure. Unnamed texts are dealt out only if their number is right. */
function failureTexts(begun: BegunTest[], { named, unnamed }: CmockaErrors): Map<string, string> {
  const texts = new Map(named);
  const failed = begun.filter(({ status }) => status === 'fail');
  if (failed.length === unnamed.length)
    for (const [at, { name }] of failed.entries())
      if (!texts.get(name)) texts.set(name, unnamed[at] ?? '');
  return texts;
}

/**
 * Returns undefined if neither the lines nor the errors hold anything of this format. With
 * `areErrorsUnsure`, the errors are cut, or may be those of programs whose lines went elsewhere.
 */
export function parseCmockaStandard(
  lines: Iterable<string>,
  errors: CmockaErrors,
  areErrorsUnsure: boolean,
): PrintedReport | undefined {
  const { begun, groups, open, unready } = readProgress(lines);
  if (groups === 0 && errors.summaries === 0) return undefined;
  // A test may close standard output, and the summaries on standard error then show the rest.
  const isSummedUp = errors.summaries >= groups && !areErrorsUnsure;
  const unfinished = isSummedUp ? [] : open;
  const running = unfinished.flatMap(({ latest }) => (latest && !latest.status ? latest : []));
  const ended = begun.filter((test) => !running.includes(test));
  const texts = failureTexts(ended, errors);
  const mayHavePassed = ended.filter(({ name, status }) =>
    status ? status === 'pass' : !texts.has(name),
  );
  // The errors name every failure, so a test that they neither name nor count was skipped.
  const uncounted = isSummedUp ? 'skip' : 'fail';
  const unseenEnd = errors.passed >= mayHavePassed.length ? 'pass' : uncounted;

  const list = new TestList();
  for (const { name, status = texts.has(name) ? 'fail' : unseenEnd } of ended) {
    const text =
      texts.get(name) ?? (status === 'fail' ? 'its fixture failed, or it said no more' : '');
    list.add(status === 'fail' ? cmockaFailure(name, text) : { name, status, message: '' });
  }
  // The errors of a program whose progress went elsewhere end in a summary, which a test's noise lacks.
  if (errors.summaries > 0) for (const [name, text] of texts) list.add(cmockaFailure(name, text));
  if (![...texts.keys()].some((name) => name.endsWith(groupFixtureName('', 'SETUP'))))
    for (const group of unready) list.add(cmockaFailure(groupFixtureName(group, 'SETUP'), ''));
  const contents = list.contents();
  return {
    ...contents,
    total: groups > 0 ? contents.total : contents.total + errors.passed,
    summaries: Math.max(groups - open.length, errors.summaries),
    // Standard error alone does not show that a group began.
    isPartial: errors.summaries > groups,
    unfinished: unfinished.length > 0 ? { running: running[0] } : undefined,
  };
}
