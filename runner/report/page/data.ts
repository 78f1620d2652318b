import type { Report } from '../../model/report.ts';
import { isProblem, STATUSES, type Result, type Status } from '../../model/result.ts';
import { LEGEND } from '../content/headline.ts';
import { contextOf } from '../content/places.ts';
import { limitsFor, sectionsOf, type Section } from '../content/sections.ts';
import { needsAttention, type Row, type Table } from '../content/table.ts';
import { clip, duration, visible } from '../text.ts';

interface Cell {
  status: Status;
  time: string;
  message?: string;
  sections?: Section[];
}

/**
 * Above this many results, only problems and flaky results include their commands, which would
 * otherwise make up most of the page.
 */
const MAX_WITH_COMMANDS = 1000;

export const markOf = (status: Status): string => (status === 'pass' ? '✓' : LEGEND[status].mark);

/** Serialises to JSON that cannot close its `<script>` element, with hidden characters escaped. */
const embed = (data: unknown): string =>
  JSON.stringify(data, (_, value: unknown) =>
    typeof value === 'string' ? visible(value) : value,
  ).replaceAll('<', '\\u003c');

/** Yields the JSON that `assets/page.js` draws, a row at a time. Its text is already formatted. */
export function* pageData({ results }: Report, { suites, rows }: Table): Generator<string> {
  const limitOf = limitsFor(results);
  function cellOf(result: Result, row: Row): Cell {
    const sections = sectionsOf(result, {
      limit: limitOf(result),
      context: contextOf(result, row, suites),
      commands: results.length <= MAX_WITH_COMMANDS || needsAttention(result),
    });
    return {
      status: result.status,
      time: duration(result.durationMs),
      message: clip(result.message, { chars: 2000 }) || undefined,
      sections: sections.length > 0 ? sections : undefined,
    };
  }
  const legend = Object.fromEntries(
    STATUSES.map((status) => [status, { mark: markOf(status), isProblem: isProblem(status) }]),
  );
  const columns = suites.map(({ tuple, variant }) => ({ tuple, variant }));
  yield `{"legend":${embed(legend)},"suites":${embed(columns)},"rows":[`;
  for (const [index, row] of rows.entries()) {
    const cells = row.cells.map((result) => (result ? cellOf(result, row) : null));
    yield (index > 0 ? ',' : '') + embed({ case: row.case, pattern: row.pattern, cells });
  }
  yield ']}';
}
