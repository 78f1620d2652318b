// Writes and withdraws the folder `coverage` among the results.
import { rmdirSync, rmSync } from 'node:fs';
import path from 'node:path';
import { namesIn, writeAtomically } from '../../host/files/files.ts';
import type { Coverage } from '../../model/coverage.ts';
import { unlessThrown } from '../../model/errors.ts';
import type { Report } from '../../model/report.ts';
import { COVERAGE_FILES, COVERAGE_FOLDER } from '../folder/names.ts';
import {
  pageTitled,
  refuseUsersFiles,
  usersFilesIn,
  type Recognizer,
} from '../folder/own-files.ts';
import { coberturaXml } from './cobertura.ts';
import { LCOV_OPENING, lcovText } from './lcov.ts';
import { COVERAGE_TITLE, coverageHtml } from './page.ts';

const FIX = 'Choose another results folder with --out.';

const RECOGNIZERS: Record<string, Recognizer> = {
  [COVERAGE_FILES.json]: (opening) => /^\{"version":\d+,"tuples":/.test(opening),
  [COVERAGE_FILES.cobertura]: (opening) => opening.includes('<coverage version="kit-rt '),
  [COVERAGE_FILES.page]: pageTitled(COVERAGE_TITLE),
};

const recognizersFor = (tracefiles: string[]): Record<string, Recognizer> => ({
  ...RECOGNIZERS,
  ...Object.fromEntries(
    tracefiles.map((name) => [name, (opening: string) => opening.startsWith(LCOV_OPENING)]),
  ),
});

const tracefileOf = (tuple: string): string =>
  `${tuple}.info` === COVERAGE_FILES.lcov ? `${tuple}.tuple.info` : `${tuple}.info`;

/** Removes an earlier run's coverage, which could be taken for this one's. The user's files stay. */
export function withdrawCoverage(out: string): void {
  const folder = path.join(out, COVERAGE_FOLDER);
  const names = namesIn(folder);
  const recognizers = recognizersFor(names.filter((name) => name.endsWith('.info')));
  const users = usersFilesIn(folder, recognizers);
  const own = names
    .filter((name) => Object.hasOwn(recognizers, name))
    .map((name) => path.join(folder, name))
    .filter((file) => !users.includes(file));
  for (const file of own) rmSync(file, { force: true });
  if (own.length > 0) unlessThrown(() => rmdirSync(folder));
}

function refuseUsersCoverage(out: string, tuples: string[]): void {
  const tracefiles = [COVERAGE_FILES.lcov, ...tuples.map(tracefileOf)];
  refuseUsersFiles(path.join(out, COVERAGE_FOLDER), recognizersFor(tracefiles));
}

function* coverageJson({ version, tuples, files, ...rest }: Coverage): Generator<string> {
  yield `${JSON.stringify({ version, tuples, ...rest }).slice(0, -1)},"files":[`;
  for (const [index, file] of files.entries())
    yield `${index > 0 ? ',' : ''}\n${JSON.stringify(file)}`;
  yield '\n]}\n';
}

export function writeCoverage(out: string, report: Report, coverage: Coverage): void {
  const write = (name: string, pieces: Iterable<string>): void => {
    const bytes = Buffer.concat(Array.from(pieces, (piece) => Buffer.from(piece)));
    writeAtomically(path.join(out, COVERAGE_FOLDER, name), bytes, FIX);
  };
  refuseUsersCoverage(out, coverage.tuples);
  write(COVERAGE_FILES.json, coverageJson(coverage));
  write(COVERAGE_FILES.lcov, lcovText(coverage));
  for (const tuple of coverage.tuples) write(tracefileOf(tuple), lcovText(coverage, tuple));
  write(COVERAGE_FILES.cobertura, coberturaXml(coverage, report));
  if (report.coverage) write(COVERAGE_FILES.page, coverageHtml(coverage, report.coverage));
}
