import { TestList } from '../judge/test-list.ts';
import type { FrameworkReport } from '../model/framework-report.ts';

const joinTwo = (first: FrameworkReport, second: FrameworkReport): FrameworkReport => ({
  tests: [...first.tests, ...second.tests],
  total: first.total + second.total,
  failed: first.failed + second.failed,
  unfinished: first.unfinished ?? second.unfinished,
  fault: first.fault ?? second.fault,
  declared: first.declared ?? second.declared,
});

/** Adds up the reports of different runs. */
export function joinReports(given: (FrameworkReport | undefined)[]): FrameworkReport | undefined {
  const reports = given.filter((report) => report !== undefined);
  return reports.length > 0 ? reports.reduce(joinTwo) : undefined;
}

/** Combines reports that may tell of the same tests. Each test counts once, with its worst end. */
export function overlayReports(
  given: (FrameworkReport | undefined)[],
): FrameworkReport | undefined {
  const reports = given.filter((report) => report !== undefined);
  if (reports.length === 0) return undefined;
  const list = new TestList();
  for (const report of reports) for (const test of report.tests) list.add(test);
  const { tests, total, failed } = list.contents();
  const endings = reports.flatMap(({ unfinished }) => unfinished ?? []);
  return {
    tests,
    total: reports.reduce((most, report) => Math.max(most, report.total), total),
    failed: reports.reduce((most, report) => Math.max(most, report.failed), failed),
    unfinished: endings.find(({ running }) => running) ?? endings[0],
    fault: reports.find(({ fault }) => fault)?.fault,
    declared: reports.flatMap(({ declared }) => declared ?? []),
  };
}
