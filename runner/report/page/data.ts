import type { Report } from '../../model/report.ts';
import { isProblem, STATUSES, type Result, type Status } from '../../model/result.ts';
import { LEGEND } from '../content/counts.ts';
import { innerRowsOf } from '../content/inner-tests.ts';
import { contextOf } from '../content/places.ts';
import { limitsFor, sectionsOf, type Section } from '../content/sections.ts';
import { needsAttention, type Row, type Table } from '../content/table.ts';
import { clip, duration, visible } from '../text.ts';

interface Cell {
  status: Status;
  time?: string;
  message?: string;
  sections?: Section[];
}

/**
 * Above this many results, only problems and flaky results include their commands, which would
 * otherwise make up most of the page.
 */
const MAX_WITH_COMMANDS = 1000;

/** How many inner tests get a row, for one program and in all. The details list the others. */
const MAX_INNER_ROWS = { program: 200, page: 2000 };

export const markOf = (status: Status): string => (status === 'pass' ? '✓' : LEGEND[status].mark);

/** Serialises to JSON that cannot close its `<script>` element, with hidden characters escaped. */
const embed = (data: unknown): string =>
  JSON.stringify(data, (_, value: unknown) =>
    typeof value === 'string' ? visible(value) : value,
  ).replaceAll('<', '\\u003c');

/** Yields the JSON that `assets/page.js` draws, a row at a time. Its text is already formatted. */
export function* pageData({ results }: Report, { suites, rows }: Table): Generator<string> {
  const limitOf = limitsFor(results);
  function cellOf(result: Result, row: Row, isInner: boolean): Cell {
    const sections = sectionsOf(result, {
      limit: limitOf(result),
      context: contextOf(result, row, suites),
      commands: results.length <= MAX_WITH_COMMANDS || needsAttention(result),
      allTests: true,
    });
    return {
      status: result.status,
      time: isInner && !result.durationMs ? undefined : duration(result.durationMs),
      message: clip(result.message, { chars: 2000 }) || undefined,
      sections: sections.length > 0 ? sections : undefined,
    };
  }
  const legend = Object.fromEntries(
    STATUSES.map((status) => [status, { mark: markOf(status), isProblem: isProblem(status) }]),
  );
  const columns = suites.map(({ tuple, variant }) => ({ tuple, variant }));
  yield `{"legend":${embed(legend)},"suites":${embed(columns)},"rows":[`;
  const rowJson = (row: Row, program?: string): string => {
    const cells = row.cells.map((result) =>
      result ? cellOf(result, row, program !== undefined) : null,
    );
    return embed({ case: row.case, program, pattern: row.pattern, cells });
  };
  let innerRoom = MAX_INNER_ROWS.page;
  for (const [index, row] of rows.entries()) {
    yield (index > 0 ? ',' : '') + rowJson(row);
    const inner = innerRowsOf(row, suites).slice(0, Math.min(innerRoom, MAX_INNER_ROWS.program));
    innerRoom -= inner.length;
    for (const one of inner) yield `,${rowJson(one, row.case)}`;
  }
  yield ']}';
}
