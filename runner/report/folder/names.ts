/** The files of a results folder. */
export const REPORT_FILES = {
  json: 'results.json',
  junit: 'junit.xml',
  page: 'index.html',
} as const;

export const COVERAGE_FOLDER = 'coverage';

/** The files in that folder, besides a tracefile for each tuple. */
export const COVERAGE_FILES = {
  json: 'coverage.json',
  lcov: 'lcov.info',
  cobertura: 'cobertura.xml',
  page: 'index.html',
} as const;
