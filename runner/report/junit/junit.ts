import library, { type Builder } from 'junit-report-builder';
import type { Report, VariantInfo } from '../../model/report.ts';
import { runProblemsOf } from '../content/headline.ts';
import { contextOf } from '../content/places.ts';
import { limitsFor } from '../content/sections.ts';
import { suiteName, type Table } from '../content/table.ts';
import { visible } from '../text.ts';
import { junitCasesOf, seconds, withUniqueNames, type JunitCase } from './cases.ts';
import type { Locate } from './locations.ts';
import { addTestCase } from './test-case.ts';

// The package's types declare a default export, but its CommonJS module is the builder itself.
const junit = library as unknown as Builder;

interface JunitSuite {
  name: string;
  properties: Record<string, string>;
  entries: JunitCase[];
  /** The time that the programs took, which is more than that of the tests inside them. */
  durationMs: number;
}

function addSuite(
  builder: Builder,
  { name, properties, entries, durationMs }: JunitSuite,
  report: Report,
  locate?: Locate,
): void {
  const suite = builder.testSuite().name(visible(name)).time(seconds(durationMs));
  // JUnit's timestamps have no time zone and no fractional seconds.
  suite.timestamp(visible(report.startedAt.slice(0, 19)));
  for (const [key, value] of Object.entries(properties))
    suite.property(visible(key), visible(value));
  // Jenkins splits a class name at its last dot into package and class.
  const className = visible(name).replaceAll('.', '_').replace(' ', '.');
  for (const entry of withUniqueNames(entries)) addTestCase(suite, className, entry, locate);
}

function propertiesOf(
  { tuple, variant, tools }: VariantInfo,
  report: Report,
): Record<string, string> {
  return { 'kit-rt': report.runner, tuple, variant, ...tools };
}

/**
 * Makes the JUnit XML. It has a `<testsuite>` for each variant, and one named `kit-rt`
 * for problems outside any case. With `locate`, each test case gets a file and a line.
 */
export function junitXml(report: Report, { suites, rows }: Table, locate?: Locate): string {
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
  const message = report.coverage?.shortfall;
  if (message)
    troubles.push({
      name: 'coverage',
      seconds: 0,
      outcome: 'failure',
      type: 'fail',
      message,
      texts: () => ({ body: message }),
    });
  if (troubles.length > 0) {
    groups.unshift({
      name: 'kit-rt',
      properties: { 'kit-rt': report.runner },
      entries: troubles,
      durationMs: 0,
    });
  }
  const builder = junit.newBuilder().name('kit-rt');
  for (const group of groups) addSuite(builder, group, report, locate);
  // The builder does not hand out its root, gives it no time, and gives it a `skipped` that the
  // schema forbids.
  const xml = builder.build().replace(/ skipped="\d+"/, ` time="${seconds(report.durationMs)}"`);
  return `${xml}\n`;
}
