import { groupBy, unique } from '../../model/collections.ts';
import type { Report } from '../../model/report.ts';
import type { Result } from '../../model/result.ts';
import { countWords, tally } from '../content/counts.ts';
import { caveatsOf, headlineOf, omissionsOf, runProblemsOf } from '../content/headline.ts';
import { suiteName } from '../content/table.ts';
import { duration, plural, printable, printableLine, shorten, widest } from '../text.ts';
import type { View } from './blocks.ts';
import { colour, colourOf } from './screen.ts';

const MAX_SLOWEST = 3;
const MAX_REASONS = 5;

function slowest(results: Result[]): string[] {
  const timed = results.filter((result) => result.durationMs > 0);
  timed.sort((a, b) => b.durationMs - a.durationMs);
  const cases = [...groupBy(timed, (result) => result.case).values()];
  if (cases.length < 2) return [];
  const top = cases.slice(0, MAX_SLOWEST).map(([result]) => result);
  const width = widest(top.map((result) => duration(result.durationMs)));
  const lines = top.map((result) => {
    const time = duration(result.durationMs).padStart(width);
    return printableLine(`  ${time}  ${result.case}  ${suiteName(result)}`);
  });
  return ['slowest:', ...lines].map((line) => colour.dim(line));
}

/** Summarises why cases were skipped, for when no line was printed for each skip. */
export function skipReasons(results: Result[]): string[] {
  const skips = results.filter((result) => result.status === 'skip');
  const groups = [...groupBy(skips, (result) => result.message)];
  groups.sort(([, a], [, b]) => b.length - a.length);
  const lines = groups.slice(0, MAX_REASONS).map(([reason, own]) => {
    const tuples = unique(own.map((result) => result.tuple)).join(', ');
    return printableLine(`skipped ${own.length} on ${tuples}: ${shorten(reason, 200)}`);
  });
  const more = groups.length - lines.length;
  if (more > 0) lines.push(`skipped others for ${plural(more, 'more reason')}`);
  return lines.map((line) => colour.dim(line));
}

export const paintedCounts = (counts: ReturnType<typeof tally>): string =>
  counts.map((count) => colourOf(count[0])(countWords(count))).join(', ');

function verdictLine(report: Report): string {
  const verdict = headlineOf(report);
  const paint =
    { PASSED: colour.green, 'NOTHING RAN': colour.yellow }[verdict as string] ?? colour.red;
  const counts = paintedCounts(tally(report.results)) || 'no results';
  const time = colour.dim(`(${duration(report.durationMs)})`);
  const caveats = caveatsOf(report).map((caveat) => colour.yellow(caveat));
  return [paint.bold(verdict), counts, time, ...caveats].join('  ');
}

/** Draws the closing lines of a run, ending with its headline and counts. */
export function summaryLines(report: Report, { showPath, page }: View): string[] {
  const updated = unique(report.results.flatMap((result) => result.updated ?? []));
  return [
    ...slowest(report.results),
    ...updated.map((file) => printableLine(`updated ${showPath(file)}`)),
    ...omissionsOf(report).map(printableLine),
    ...(page ? [colour.dim(printableLine(`report: ${page}`))] : []),
    ...runProblemsOf(report).map(
      (trouble) => `${colour.red.bold('problem:')} ${printable(trouble)}`,
    ),
    verdictLine(report),
  ];
}
