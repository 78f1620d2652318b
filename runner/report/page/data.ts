import { hash } from 'node:crypto';
import { memo } from '../../model/collections.ts';
import type { Report } from '../../model/report.ts';
import { keyOf, type Result } from '../../model/result.ts';
import { causeKeyOf, faultPlaceOf } from '../content/causes.ts';
import type { Cause } from '../content/failures.ts';
import { runProblemsOf } from '../content/headline.ts';
import { everyInnerRowOf, isNotable } from '../content/inner-tests.ts';
import { contextOf } from '../content/places.ts';
import { limitsFor, sectionsOf } from '../content/sections.ts';
import { needsExplaining, type Row, type Table } from '../content/table.ts';
import { clip, shorten } from '../text.ts';
import { embedJson } from './document.ts';
import type { PageCause, PageResult, PageRow, PageSection } from './format.ts';

/** Commands are long and differ for every result, so they would make up most of a large page. */
const MAX_WITH_COMMANDS = 1000;
const MAX_MESSAGE = 2000;
const MIN_MESSAGE = 200;
/** The characters that the messages of all inner tests share. */
const INNER_MESSAGE_BUDGET = 4_000_000;

/** Collects distinct values as JSON, and gives each an index. */
class ValueList<T> {
  readonly #indexes = new Map<string, number>();

  indexOf(value: T): number {
    return memo(this.#indexes, embedJson(value), () => this.#indexes.size);
  }

  *json(): Generator<string> {
    for (const [json, index] of this.#indexes) yield index > 0 ? `,${json}` : json;
  }
}

function pageCauseOf({ result, cases, pattern }: Cause): PageCause {
  const key = (cases.length > 1 && causeKeyOf(result)) || keyOf(result);
  const place = faultPlaceOf(result);
  return {
    id: hash('sha256', key).slice(0, 10),
    status: result.status,
    message: shorten(result.message, MIN_MESSAGE),
    place: place && shorten(place, MIN_MESSAGE),
    pattern,
  };
}

function innerMessageLimit(results: Result[]): number {
  let messages = 0;
  for (const { tests = [] } of results)
    messages += tests.filter(({ message }) => message.length > MIN_MESSAGE).length;
  return Math.max(MIN_MESSAGE, Math.min(MAX_MESSAGE, INNER_MESSAGE_BUDGET / messages));
}

/** Yields a `PageData` as JSON, a row at a time. */
export function* pageData(
  report: Report,
  { suites, rows }: Table,
  causes: Cause[],
): Generator<string> {
  const { results } = report;
  const limitOf = limitsFor(results);
  const innerLimit = innerMessageLimit(results);
  const causeOf = new Map(causes.flatMap((cause, at) => cause.results.map((one) => [one, at])));
  const withCommands = new Set(
    results.length <= MAX_WITH_COMMANDS
      ? results
      : [...causes.map(({ result }) => result), ...causeOf.keys()].slice(0, MAX_WITH_COMMANDS),
  );
  const sectionList = new ValueList<PageSection>();
  const resultList = new ValueList<PageResult>();

  function sectionIndexes(result: Result, row: Row): number[] | undefined {
    const context = contextOf(result, row, suites);
    const commands = withCommands.has(result);
    const limit = limitOf(result);
    const sections = sectionsOf(result, {
      limit,
      context,
      commands,
      allTests: true,
      folds: true,
      wholePair: true,
    });
    const indexes = sections.map((section) => {
      const isPasses = context.includes(section.text) && section.text !== row.pattern;
      const kind = section.title === 'commands' ? 'commands' : isPasses ? 'passes' : section.kind;
      // A deep stack in which nothing repeats is as long after folding.
      const text = kind === 'stack' ? clip(section.text, limit) : section.text;
      return sectionList.indexOf({ ...section, kind, text });
    });
    return indexes.length > 0 ? indexes : undefined;
  }

  /** For the row of an inner test, `program` is the row of the case that holds it. */
  function pageRowOf(row: Row, program?: Row): PageRow {
    const indexes = row.cells.map((result, column) => {
      if (!result) return -1;
      const owner = program?.cells[column] ?? result;
      return resultList.indexOf({
        status: result.status,
        message: clip(result.message, { chars: program ? innerLimit : MAX_MESSAGE }) || undefined,
        sections: sectionIndexes(result, row),
        cause: needsExplaining(result) ? causeOf.get(owner) : undefined,
      });
    });
    const times = row.cells.map((result) => Math.round(result?.durationMs ?? 0));
    return {
      name: row.case,
      pattern: row.pattern,
      results: indexes,
      times: times.some(Boolean) ? times : undefined,
      isQuiet: (program && !isNotable(row)) || undefined,
    };
  }

  const columns = suites.map(({ tuple, variant }) => ({ tuple, variant }));
  yield `{"hasRunProblems":${runProblemsOf(report).length > 0},`;
  yield `"columns":${embedJson(columns)},"causes":${embedJson(causes.map(pageCauseOf))},"rows":[`;
  for (const [index, row] of rows.entries()) {
    const inner = everyInnerRowOf(row, suites);
    const tests = inner.length > 0 ? inner.map((test) => pageRowOf(test, row)) : undefined;
    yield (index > 0 ? ',' : '') + embedJson({ ...pageRowOf(row), tests });
  }
  yield '],"results":[';
  yield* resultList.json();
  yield '],"sections":[';
  yield* sectionList.json();
  yield ']}';
}
