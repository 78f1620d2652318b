import { groupBy, unique } from '../../model/collections.ts';
import { percentOf } from '../../model/coverage.ts';
import type { Report, VariantInfo } from '../../model/report.ts';
import { isProblem, type Result } from '../../model/result.ts';
import { faultPlaceOf } from '../content/causes.ts';
import { briefCountOf, countsOf, countWords, tally } from '../content/counts.ts';
import type { Cause } from '../content/failures.ts';
import { caveatsOf, headlineOf, omissionsOf, runProblemsOf } from '../content/headline.ts';
import { innerRowsOf } from '../content/inner-tests.ts';
import { describePlaces, MOST_SIDE_BY_SIDE } from '../content/places.ts';
import { layOut, sectionsOf } from '../content/sections.ts';
import { needsAttention, suiteName, type Row, type Table } from '../content/table.ts';
import { answersInWords, totalsInWords } from '../coverage/words.ts';
import { clip, duration, plural, printable, printableLine, shorten } from '../text.ts';

/** GitHub discards any summary over 1 MiB. These limits leave room for other runs in the step. */
const MAX_BYTES = { problems: 30_000, remarks: 10_000, grid: 150_000, failures: 150_000 };
const MAX_INNER_ROWS = 20;
const MAX_TUPLES = 100;
const TUPLES_IN_A_BAND = 8;

/**
 * Formats text as inline code. Entities stop it from being parsed as Markdown or HTML, and `<code>`
 * stops GitHub from making links and mentions of it.
 */
function code(text: string): string {
  const shown = printableLine(shorten(text, 400));
  return `<code>${shown.replace(/[!-$&(-*:<>@[-`{-~]/g, (mark) => `&#${mark.charCodeAt(0)};`)}</code>`;
}

function fenced(text: string): string {
  const shown = clip(printable(text), { chars: 8000 });
  const longest = (shown.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = '`'.repeat(longest + 1);
  return `${fence}text\n${shown}\n${fence}`;
}

/** Draws as many items as fit in `bytes`, then a line that counts the rest. */
function asManyAsFit<T>(
  bytes: number,
  noun: string,
  items: T[],
  draw: (item: T) => string,
): string[] {
  const drawn: string[] = [];
  let room = bytes;
  for (const item of items) {
    const text = draw(item);
    room -= Buffer.byteLength(text);
    if (room < 0)
      return [...drawn, `\n... and ${plural(items.length - drawn.length, `more ${noun}`)}.`];
    drawn.push(text);
  }
  return drawn;
}

function cell(result: Result | undefined): string {
  if (!result) return ' ';
  return needsAttention(result) ? `**${result.status.toUpperCase()}**` : result.status;
}

/** Stands in for a row's cells where there are too many to read across. */
const placesByStatus = ({ results }: Row, suites: VariantInfo[]): string =>
  Array.from(
    groupBy(results.filter(needsAttention), ({ status }) => status).values(),
    (alike) => `${cell(alike[0])} on ${code(describePlaces(alike, suites))}`,
  ).join('<br>') || ' ';

const tableLine = (cells: string[]): string => `| ${cells.join(' | ')} |`;

/** Draws a table of the cases that went wrong, or of each variant's counts if none did. */
function grid({ suites, rows }: Table): string[] {
  if (rows.length === 0) return [];
  const wrong = rows.filter((row) => row.results.some(needsAttention));
  const names = suites.map((suite) => code(suiteName(suite)));
  if (wrong.length === 0) {
    const lines = asManyAsFit(MAX_BYTES.grid, 'suite', [...names.entries()], ([column, name]) => {
      const counts = tally(rows.flatMap((row) => row.cells[column] ?? []));
      return tableLine([name, counts.map(countWords).join(', ') || 'none']);
    });
    return [tableLine(['Suite', 'Results']), tableLine(['---', '---']), ...lines];
  }
  const isWide = suites.length > MOST_SIDE_BY_SIDE;
  const header = ['Case', ...(isWide ? ['Where it went wrong'] : names), 'Pattern'];
  const lineOf = (row: Row, inset = ''): string =>
    tableLine([
      inset + code(row.case),
      ...(isWide ? [placesByStatus(row, suites)] : row.cells.map(cell)),
      row.pattern ? code(row.pattern) : ' ',
    ]);
  const lines = asManyAsFit(MAX_BYTES.grid, 'case', wrong, (row) => {
    const inner = innerRowsOf(row, suites);
    const shown = inner.slice(0, MAX_INNER_ROWS).map((one) => lineOf(one, '↳ '));
    const more = inner.length - shown.length;
    const rest = more > 0 ? [tableLine([`↳ and ${plural(more, 'more test')}`])] : [];
    return [lineOf(row), ...shown, ...rest].join('\n');
  });
  return [tableLine(header), tableLine(header.map(() => '---')), ...lines];
}

/** Draws how each tuple did. A run in which nothing went wrong has its counts in `grid`. */
function tupleCounts({ results }: Report, { suites }: Table): string[] {
  if (!results.some(needsAttention)) return [];
  const byTuple = groupBy(results, (result) => result.tuple);
  const tuples = unique(suites.map((suite) => suite.tuple)).slice(0, MAX_TUPLES);
  const counts = tuples.map((tuple) => {
    const own = byTuple.get(tuple) ?? [];
    const words = briefCountOf(countsOf(own));
    return own.some(({ status }) => isProblem(status)) ? `**${words}**` : words;
  });
  const across = tuples.length > MOST_SIDE_BY_SIDE ? TUPLES_IN_A_BAND : tuples.length;
  const bands = Array.from({ length: Math.ceil(tuples.length / across) }, (_, band) =>
    [tuples.map(code), tuples.map(() => '---'), counts].map((cells) =>
      tableLine(cells.slice(band * across, (band + 1) * across)),
    ),
  );
  return bands.flatMap((lines, band) => (band > 0 ? ['', ...lines] : lines));
}

function coverageParts({ coverage }: Report): string[] {
  if (!coverage) return [];
  const tuples = Object.entries(coverage.linesByTuple).slice(0, MAX_TUPLES);
  const files = coverage.mostUnreached.map(({ path, nowhere, uncompiled }) => [
    code(path),
    `${nowhere}`,
    `${uncompiled}`,
  ]);
  const headings = ['File', 'Lines that ran nowhere', 'Not compiled'];
  return [
    `**Coverage:** ${totalsInWords(coverage)}. ${answersInWords(coverage)}.`,
    tuples.map(([name, share]) => `${code(name)} ${percentOf(share)}`).join(', '),
    files.length > 0 ? [headings, ['---', '--:', '--:'], ...files].map(tableLine).join('\n') : '',
  ];
}

function details({ result, context, cases }: Cause): string {
  const style = { limit: { chars: 2000, lines: 30 }, folds: true, context };
  const title =
    cases.length > 1
      ? `in ${cases.length} cases: ${code(`${faultPlaceOf(result) ?? ''}  ${result.message}`.trim())}`
      : code(`${suiteName(result)}  ${result.case}  ${result.message}`);
  const body = fenced(layOut(sectionsOf(result, style)));
  return `<details><summary><b>${result.status.toUpperCase()}</b> ${title}</summary>\n\n${body}\n\n</details>`;
}

/** The Markdown of a step summary. */
export function stepSummary(report: Report, table: Table, failures: Cause[]): string {
  const counts = tally(report.results).map(countWords).join(', ') || 'no results';
  const problems = asManyAsFit(
    MAX_BYTES.problems,
    'problem',
    runProblemsOf(report),
    (trouble) => `- **Problem:** ${code(trouble)}`,
  );
  const remarks = asManyAsFit(
    MAX_BYTES.remarks,
    'remark',
    [...caveatsOf(report), ...omissionsOf(report)],
    (remark) => `- ${code(remark)}`,
  );
  const parts = [
    `### kit-rt: ${headlineOf(report)}`,
    `${counts} (${duration(report.durationMs)})`,
    [...problems, ...remarks].join('\n'),
    tupleCounts(report, table).join('\n'),
    ...asManyAsFit(MAX_BYTES.failures, 'failure', failures, details),
    grid(table).join('\n'),
    ...coverageParts(report),
  ];
  return `${parts.filter(Boolean).join('\n\n')}\n\n`;
}
