import { groupBy, unique } from '../../model/collections.ts';
import type { VariantInfo } from '../../model/report.ts';
import type { Result } from '../../model/result.ts';
import { LEGEND, tally } from '../content/counts.ts';
import { innerRowsOf } from '../content/inner-tests.ts';
import { MOST_SIDE_BY_SIDE } from '../content/places.ts';
import { needsAttention, type Row, type Table } from '../content/table.ts';
import { plural, printableLine, shorten, widest } from '../text.ts';
import { colour, colourOf } from './screen.ts';

/** How the grid's header and each of its cases are drawn. */
interface Layout {
  width: number;
  header: string[];
  linesOf: (row: Row) => string[];
}

const MAX_ROWS = 40;
const MAX_INNER_ROWS = 10;
const LONGEST_INNER_NAME = 60;
const MIN_LABEL = 16;
const GAP = '  ';

/** The least room for a long case id. If a layout leaves less, a narrower layout is used. */
const minLabelWidth = (screen: number): number => Math.max(MIN_LABEL, Math.floor(screen / 3));

function mark(result: Result | undefined, width: number): string {
  const drawn = result ? colourOf(result.status)(LEGEND[result.status].mark) : ' ';
  return drawn + ' '.repeat(width - 1);
}

/** Fits a case id to `width`. A long id loses its start, because the end is more informative. */
function label(id: string, width: number): string {
  const text = printableLine(id);
  const inset = text.startsWith(GAP) ? GAP : '';
  const cut = `${inset}...${text.slice(inset.length + 3 - width)}`;
  return GAP + (text.length <= width ? text.padEnd(width) : cut) + GAP;
}

/** Lays out the grid with a line per case and a column per tuple and variant. */
function bySuite(suites: VariantInfo[], labelWidth: number): Layout {
  const tuples = [...groupBy(suites, (suite) => suite.tuple)].map(([tuple, own]) => {
    const variants = own.map((suite) => printableLine(suite.variant));
    const width = Math.max(printableLine(tuple).length, variants.join(' ').length);
    return { name: printableLine(tuple), variants, own, width };
  });
  const line = (start: string, draw: (tuple: (typeof tuples)[number]) => string): string =>
    label(start, labelWidth) + tuples.map(draw).join(GAP);
  const names = line('', ({ name, width }) => name.padEnd(width));
  const variants = line('', (tuple) => tuple.variants.join(' ').padEnd(tuple.width));
  return {
    width: names.length,
    header: unique(suites.map((suite) => suite.variant)).length > 1 ? [names, variants] : [names],
    linesOf: (row) => [
      line(row.case, ({ own, variants, width }) => {
        const marks = own.map((suite, at) =>
          mark(
            row.results.find((one) => one.tuple === suite.tuple && one.variant === suite.variant),
            variants[at]?.length || 1,
          ),
        );
        return marks.join(' ') + ' '.repeat(Math.max(0, width - variants.join(' ').length));
      }),
    ],
  };
}

/**
 * Lays out the grid with a column per tuple and a line per variant. When `narrow`, each tuple's
 * name gets its own header line, so that the columns can be one character wide.
 */
function byTuple(suites: VariantInfo[], idWidth: number, screen: number, narrow: boolean): Layout {
  const tuples = unique(suites.map((suite) => suite.tuple));
  const variants = unique(suites.map((suite) => suite.variant));
  const names = tuples.map(printableLine);
  const header = narrow ? names.map((name, at) => '| '.repeat(at) + name) : [names.join(' ')];
  const least = narrow ? MIN_LABEL : minLabelWidth(screen);
  const room = Math.max(least, screen - widest(header) - 2 * GAP.length);
  const variantWidth = widest(variants.map(printableLine)) + GAP.length;
  const labelWidth = variants.length > 1 ? variantWidth : Math.min(idWidth, room);
  const line = (start: string, row: Row, variant?: string): string => {
    const own = row.results.filter((result) => result.variant === variant);
    const marks = tuples.map((tuple, at) =>
      mark(
        own.find((result) => result.tuple === tuple),
        narrow ? 1 : names[at]?.length || 1,
      ),
    );
    return label(start, labelWidth) + marks.join(' ');
  };
  return {
    width: label('', labelWidth).length + widest(header),
    header: header.map((text) => label('', labelWidth) + text),
    linesOf(row) {
      if (variants.length === 1) return [line(row.case, row, variants[0])];
      const own = variants.filter((variant) =>
        row.results.some((result) => result.variant === variant),
      );
      const title = label(row.case, Math.max(MIN_LABEL, screen - 2 * GAP.length));
      return [title, ...own.map((variant) => line(GAP + variant, row, variant))];
    },
  };
}

function layoutFor(suites: VariantInfo[], rows: Row[], screen: number): Layout {
  const idWidth = widest(rows.map((row) => printableLine(row.case)));
  const room = screen - bySuite(suites, 0).width;
  if (room >= Math.min(idWidth, minLabelWidth(screen)))
    return bySuite(suites, Math.min(idWidth, room));
  const flat = byTuple(suites, idWidth, screen, false);
  return flat.width <= screen ? flat : byTuple(suites, idWidth, screen, true);
}

/** Makes the rows to draw under a program, and counts those that are left out. */
function insetRows(row: Row, suites: VariantInfo[]): { rows: Row[]; more: number } {
  const all = innerRowsOf(row, suites);
  const rows = all
    .slice(0, MAX_INNER_ROWS)
    .map((inner) => ({ ...inner, case: GAP + shorten(inner.case, LONGEST_INNER_NAME) }));
  return { rows, more: all.length - rows.length };
}

/**
 * Draws a grid of the cases that went wrong, grouped under the pattern of their failures. Under a
 * program go those of its tests that went wrong or differ.
 */
export function drawGrid({ suites, rows }: Table, screen: number): string | undefined {
  const wrong = rows.filter((row) => row.results.some(needsAttention));
  if (wrong.length === 0 || (wrong.length === 1 && suites.length === 1)) return undefined;
  const shown = wrong.slice(0, MAX_ROWS);
  const insets = new Map(shown.map((row) => [row, insetRows(row, suites)]));
  const drawn = [...shown, ...[...insets.values()].flatMap((inset) => inset.rows)];
  const tuples = unique(suites.map(({ tuple }) => tuple));
  const isQuiet = (tuple: string): boolean =>
    !shown.some(({ results }) => results.some((one) => one.tuple === tuple && needsAttention(one)));
  const leftOut = tuples.length > MOST_SIDE_BY_SIDE ? tuples.filter(isQuiet) : [];
  const { header, linesOf } = layoutFor(
    suites.filter(({ tuple }) => !leftOut.includes(tuple)),
    drawn,
    screen,
  );
  const withInset = (row: Row): string[] => {
    const { rows: inner = [], more = 0 } = insets.get(row) ?? {};
    const rest = more > 0 ? [`${GAP}${GAP}... and ${plural(more, 'more test')}`] : [];
    return [...[row, ...inner].flatMap(linesOf), ...rest];
  };
  const groups = [...groupBy(shown, (row) => row.pattern ?? '')].sort(
    ([a], [b]) => Number(a !== '') - Number(b !== ''),
  );
  const legend = tally(drawn.flatMap((row) => row.results)).map(
    ([status]) => `${LEGEND[status].mark} ${status}`,
  );
  const more = wrong.length - shown.length;
  return [
    ...header.map((line) => colour.bold(line.trimEnd())),
    ...groups.flatMap(([pattern, own]) => [
      ...(pattern ? [colour.yellow(`${printableLine(pattern)}:`)] : []),
      ...own.flatMap(withInset).map((line) => line.trimEnd()),
    ]),
    ...(more > 0 ? [`${GAP}... and ${plural(more, 'more case')}`] : []),
    ...(leftOut.length > 0
      ? [`${GAP}... and ${plural(leftOut.length, 'more tuple')}, where none of these went wrong`]
      : []),
    colour.dim(`${GAP}(${legend.join(GAP)})`),
  ].join('\n');
}
