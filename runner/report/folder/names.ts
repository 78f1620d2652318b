/** The files of a results folder. */
export const REPORT_FILES = {
  json: 'results.json',
  junit: 'junit.xml',
  page: 'index.html',
} as const;
