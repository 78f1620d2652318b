import library, { type Builder, type TestSuite } from 'junit-report-builder';
import type { Report, VariantInfo } from '../../model/report.ts';
import { runProblemsOf } from '../content/headline.ts';
import { contextOf } from '../content/places.ts';
import { limitsFor } from '../content/sections.ts';
import { suiteName, type Table } from '../content/table.ts';
import { clip, printable, shorten, visible } from '../text.ts';
import {
  junitCasesOf,
  seconds,
  withUniqueNames,
  type JunitCase,
  type OutcomeElement,
} from './cases.ts';
import type { Locate } from './locations.ts';

// The package's types declare a default export, but its CommonJS module is the builder itself.
const junit = library as unknown as Builder;

type Element = ReturnType<TestSuite['build']>;

/** Keeps a body well under libxml2's limit of 10 MB for one text node. */
const MAX_BODY = { chars: 1_000_000, rest: 'results.json' };
const MAX_MESSAGE = 1000;

/** GitLab and a plugin of Jenkins take `[[ATTACHMENT|PATH]]` in a stream as a file to publish. */
const streamText = (text: string): string =>
  visible(text).replaceAll('[[ATTACHMENT|', '[\\x5bATTACHMENT|');

const count = (entries: JunitCase[], outcome: OutcomeElement): number =>
  entries.filter((entry) => entry.outcome === outcome).length;

// The builder writes bodies as CDATA, which a second `]]>` breaks, and it cannot give a reason for
// a skip. The children of a test case are therefore added by hand, with plain text nodes.
function caseXml(parent: Element, className: string, entry: JunitCase, locate?: Locate): string {
  const testCase = junit.newBuilder().testCase();
  const element = testCase.className(className).name(entry.name).time(entry.seconds).build(parent);
  const place = entry.result && locate?.(entry.result);
  if (place) element.att({ file: visible(place.file), line: place.line });
  const { body, out, err } = entry.texts();
  if (entry.outcome) {
    // An action that reads this file prints the message to its log, where a command would be obeyed.
    const message = printable(shorten(entry.message, MAX_MESSAGE));
    const outcome = element.ele(entry.outcome, { type: entry.type, message });
    // Jenkins reads the details of a flaky result from this child, and ignores the element's text.
    const holder = entry.outcome === 'flakyFailure' ? outcome.ele('stackTrace') : outcome;
    if (body) holder.txt(visible(clip(body, MAX_BODY)));
  }
  if (out) element.ele('system-out').txt(streamText(out));
  if (err) element.ele('system-err').txt(streamText(err));
  const xml = element.toString({ pretty: true, offset: 2 });
  element.remove();
  return xml;
}

interface JunitSuite {
  name: string;
  properties: Record<string, string>;
  entries: JunitCase[];
  /** The time that the programs took, which is more than that of the tests inside them. */
  durationMs: number;
}

function* suiteXml(
  { name, properties, entries, durationMs }: JunitSuite,
  report: Report,
  locate?: Locate,
): Generator<string> {
  const time = seconds(durationMs);
  const suite = junit.newBuilder().testSuite().name(visible(name)).time(time);
  // JUnit's timestamps have no time zone and no fractional seconds.
  suite.timestamp(visible(report.startedAt.slice(0, 19)));
  for (const [key, value] of Object.entries(properties))
    suite.property(visible(key), visible(value));
  const element = suite.build().att({
    tests: entries.length,
    failures: count(entries, 'failure'),
    errors: count(entries, 'error'),
    skipped: count(entries, 'skipped'),
  });
  // Jenkins splits a class name at its last dot into package and class.
  const className = visible(name).replaceAll('.', '_').replace(' ', '.');
  const shell = element.toString({ pretty: true, offset: 1 });
  const end = shell.lastIndexOf('  </testsuite>');
  yield shell.slice(0, end);
  for (const entry of withUniqueNames(entries)) yield caseXml(element, className, entry, locate);
  yield shell.slice(end);
}

function propertiesOf(
  { tuple, variant, tools }: VariantInfo,
  report: Report,
): Record<string, string> {
  return { 'kit-rt': report.runner, tuple, variant, ...tools };
}

/**
 * Yields the JUnit XML in pieces. It has a `<testsuite>` for each variant, and one named `kit-rt`
 * for problems outside any case. With `locate`, each test case gets a file and a line.
 */
export function* junitXml(
  report: Report,
  { suites, rows }: Table,
  locate?: Locate,
): Generator<string> {
  const limitOf = limitsFor(report.results);
  const groups = suites.map((suite, column): JunitSuite => ({
    name: suiteName(suite),
    properties: propertiesOf(suite, report),
    durationMs: rows.reduce((sum, row) => sum + (row.cells[column]?.durationMs ?? 0), 0),
    entries: rows.flatMap((row) => {
      const result = row.cells[column];
      if (!result) return [];
      return junitCasesOf(result, () => ({
        limit: limitOf(result),
        context: contextOf(result, row, suites),
      }));
    }),
  }));
  const troubles = runProblemsOf(report).map((message, index): JunitCase => ({
    name: `problem ${index + 1} of the run`,
    seconds: 0,
    outcome: 'error',
    type: report.complete ? 'error' : 'incomplete',
    message,
    texts: () => ({ body: message }),
  }));
  if (troubles.length > 0) {
    groups.unshift({
      name: 'kit-rt',
      properties: { 'kit-rt': report.runner },
      entries: troubles,
      durationMs: 0,
    });
  }
  const all = groups.flatMap((group) => group.entries);
  const totals = `tests="${all.length}" failures="${count(all, 'failure')}" errors="${count(all, 'error')}"`;
  yield '<?xml version="1.0" encoding="UTF-8"?>\n';
  // The root is written by hand, as the builder adds a `skipped` attribute that the schema forbids.
  yield `<testsuites name="kit-rt" ${totals} time="${seconds(report.durationMs)}">\n`;
  for (const group of groups) yield* suiteXml(group, report, locate);
  yield '</testsuites>\n';
}
