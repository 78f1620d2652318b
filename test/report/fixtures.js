// Builds reports without running anything, for the tests of code that reads a report.
import { bundledTuples } from '../../runner/config/tuples.ts';
import { execa } from 'execa';
import { existsSync } from 'node:fs';
import path from 'node:path';
import { createFileReporter } from '../../runner/report/folder/write.ts';
import { repoRoot } from '../helpers/project.js';

const TUPLES = bundledTuples();
const traitsOf = (tuple) => TUPLES.find(({ name }) => name === tuple).traits;

export const EVERY_TUPLE = TUPLES.map(({ name }) => name);
/** The group `all`. */
export const ALL_TUPLES = TUPLES.flatMap(({ name, group }) => (group ? [] : name)).toSorted();

export const HOSTILE =
  'a]]>b]]>c \0 \x1b[31m \x9b \u202e \ud800 \uffff </script><img src=x onerror="window.hacked=1">' +
  ' <!-- ``` | &amp; %0A\r::error::made up\n  ::stop-commands::x\nsee ##[error]made up';

/** Makes a suite for each tuple and variant. A variant is written as `O2+compiler+cpu`. */
export const suitesOf = (tuples, variants = ['O0']) =>
  tuples.flatMap((tuple) =>
    variants.map((variant) => {
      const [opt, cc, cpu] = variant.slice('O'.length).split('+');
      const tools = { compiler: 'clang version 19.1.4', emulator: 'qemu 7.2' };
      return { tuple, variant, opt, cc, cpu, traits: traitsOf(tuple), tools };
    }),
  );

export const resultOf = (fields = {}) => ({
  case: 'cases/a',
  tuple: 'rv64',
  variant: 'O0',
  status: 'pass',
  message: '',
  durationMs: 5,
  exitCode: 42,
  signal: null,
  location: null,
  threads: [],
  file: `${fields.case ?? 'cases/a'}.c`,
  ...fields,
});

export const failed = { status: 'fail', message: 'check 3', exitCode: 3 };

/** Makes one case's result on every suite. Each passes unless `fieldsOf` gives other fields. */
export const across = (id, suites, fieldsOf = () => ({})) =>
  suites.map((suite) =>
    resultOf({ case: id, tuple: suite.tuple, variant: suite.variant, ...fieldsOf(suite) }),
  );

export const reportOf = (results, fields = {}) => ({
  version: 1,
  complete: true,
  runner: '0.1.0',
  startedAt: '2026-01-02T03:04:05.678Z',
  durationMs: 1234.5678,
  suites: suitesOf(['rv64']),
  results,
  ...fields,
});

export const frameOf = (name, line, fields = {}) => ({
  function: name,
  offset: 28,
  file: 'cases/a.c',
  line,
  address: `0x${(0x10000 + line).toString(16)}`,
  ...fields,
});

export const threadOf = (frames, fields = {}) => ({
  id: 1,
  stop: 'completed',
  omitted: 0,
  frames,
  ...fields,
});

/** Makes a failed result with `text` in every field that can hold a user's text. */
export const failureFullOf = (text) =>
  resultOf({
    ...failed,
    case: text,
    file: text,
    location: { file: text, line: 1 },
    excerpts: [{ file: text, line: 1, lines: [{ number: 1, text }] }],
    threads: [threadOf([frameOf(text, 1, { file: text })], { stop: text })],
    commands: [text],
    ...Object.fromEntries(
      'message diff stdout stderr diagnostics strace hint stackNote rerun updated'
        .split(' ')
        .map((key) => [key, text]),
    ),
  });

/** Writes a report's three files. */
export const save = (out, report, options) =>
  createFileReporter({ out, ...options })({ type: 'run-finished', report });

/**
 * Throws unless the files are well-formed XML. If ../shared/junit-10.xsd exists beside the
 * repository, they must also be valid against it.
 */
export async function checkXml(...files) {
  const schema = path.join(repoRoot, '../shared/junit-10.xsd');
  await execa('xmllint', [
    '--noout',
    ...(existsSync(schema) ? ['--schema', schema] : []),
    ...files,
  ]);
}

export const xpath = async (file, expression) =>
  (await execa('xmllint', ['--xpath', `string(${expression})`, file])).stdout;
