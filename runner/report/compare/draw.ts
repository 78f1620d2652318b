import { groupBy } from '../../model/collections.ts';
import type { Report } from '../../model/report.ts';
import { describePackageChange, packageChanges } from '../content/packages.ts';
import { describePlaces } from '../content/places.ts';
import { suiteName } from '../content/table.ts';
import { resultLine } from '../terminal/blocks.ts';
import { colour } from '../terminal/screen.ts';
import { indent, plural, printableLine, shorten, widest } from '../text.ts';
import { isWorse, toolChanges, type Change, type ChangeKind } from './changes.ts';

/** The kinds of change that are listed in full, with the most serious last. */
const HEADINGS: [ChangeKind, string][] = [
  ['fixed', 'fixed'],
  ['silenced', 'now skipped or expected to fail'],
  ['changed-failure', 'failing in another way'],
  ['vanished', 'vanished'],
  ['new-failure', 'new failures'],
];

function changeLine(change: Change, suiteWidth: number): string {
  const { result, before } = change;
  const was =
    before && `was ${before.status}${before.message ? `: ${shorten(before.message, 200)}` : ''}`;
  const line = `${resultLine({ ...result, durationMs: 0 }, suiteWidth)}  (${printableLine(was ?? 'a new case')})`;
  const rerun = isWorse(change) && result.rerun;
  return rerun ? `${line}\n  ${colour.dim(printableLine(`rerun: ${rerun}`))}` : line;
}

/** Draws one line per case, since a deleted file vanishes from every variant at once. */
const vanishedLines = (changes: Change[], old: Report): string[] =>
  [
    ...groupBy(
      changes.map(({ result }) => result),
      (result) => result.case,
    ),
  ].map(([id, results]) => printableLine(`${id}  on ${describePlaces(results, old.suites)}`));

function toolLines(old: Report, now: Report): string {
  const lines = toolChanges(old, now).flatMap(({ role, before, after, suites }) => [
    `${role} on ${describePlaces(suites, now.suites)}`,
    `  old: ${before}`,
    `  new: ${after}`,
  ]);
  if (old.runner !== now.runner)
    lines.push('kit-rt', `  old: ${old.runner}`, `  new: ${now.runner}`);
  if (lines.length === 0) return '';
  return `${colour.yellow('the toolchains differ:')}\n${indent(lines.map(printableLine).join('\n'))}`;
}

/** Draws the packages that differ, on the variants that both runs have. */
function packageLines(old: Report, now: Report): string {
  const earlier = new Map(old.suites.map((suite) => [suiteName(suite), suite]));
  const changes = now.suites.flatMap((suite) => {
    const before = earlier.get(suiteName(suite));
    const changed = before ? packageChanges(before.packages, suite.packages) : [];
    return changed.map((change) => ({ text: describePackageChange(change), suite }));
  });
  const lines = Array.from(
    groupBy(changes, ({ text }) => text),
    ([text, alike]) => {
      const places = describePlaces(
        alike.map(({ suite }) => suite),
        now.suites,
      );
      return printableLine(`${text}  on ${places}`);
    },
  );
  if (lines.length === 0) return '';
  return `${colour.yellow('the packages differ:')}\n${indent(lines.join('\n'))}`;
}

/** Draws the output of `compare`. `problems` are any reasons to distrust either report. */
export function drawComparison(
  old: Report,
  now: Report,
  changes: Change[],
  problems: string[],
): string {
  const all = (kind: ChangeKind): Change[] => changes.filter((change) => change.kind === kind);
  const suiteWidth = widest(changes.map(({ result }) => suiteName(result)));
  const lists = HEADINGS.filter(([kind]) => all(kind).length > 0).map(([kind, heading]) => {
    const lines =
      kind === 'vanished'
        ? vanishedLines(all(kind), old)
        : all(kind).map((change) => changeLine(change, suiteWidth));
    return `${colour.bold(`${heading}:`)}\n${indent(lines.join('\n'))}`;
  });

  const [failures, vanished] = [all('new-failure').length, all('vanished').length];
  const failing = all('same-failure').length;
  const changed = all('changed-failure').length;
  const counts = [
    plural(failures, 'new failure'),
    ...(changed > 0 ? [`${changed} failing in another way`] : []),
    `${vanished} vanished`,
    `${all('fixed').length} fixed`,
    ...(failing > 0 ? [`${failing} still failing`] : []),
    ...(all('added').length > 0 ? [`${all('added').length} added`] : []),
  ];
  const fault = problems.length > 0 ? 'INCOMPLETE' : changes.some(isWorse) ? 'WORSE' : undefined;
  const summary = [
    ...(vanished > 0 && now.unchanged
      ? [
          `the new run left out ${plural(now.unchanged, 'result')} through --changed, and those count as vanished`,
        ]
      : []),
    ...problems.map((problem) => `${colour.red.bold('problem:')} ${printableLine(problem)}`),
    `${fault ? colour.red.bold(fault) : colour.green.bold('NO WORSE')}  ${counts.join(', ')}`,
  ];
  return [toolLines(old, now), packageLines(old, now), ...lists, summary.join('\n')]
    .filter(Boolean)
    .join('\n\n');
}
