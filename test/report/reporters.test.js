import test from 'ava';
import { mkdirSync, symlinkSync } from 'node:fs';
import { stripVTControlCharacters } from 'node:util';
import { createReporter } from '../../runner/report/reporters.ts';
import { project } from '../helpers/project.js';
import {
  across,
  ALL_TUPLES,
  failed,
  failureFullOf,
  frameOf,
  HOSTILE,
  reportOf,
  resultOf,
  suitesOf,
  threadOf,
} from './fixtures.js';

/** Sends a report to the reporters as the events of a run, and gives what they printed. */
async function play(t, report, { cwd = '.', github, beforeFinish, ...options } = {}) {
  const self = project(t, { 'sub/keep': '' });
  const { env, stdout } = process;
  const before = process.cwd();
  let text = '';
  process.env = github
    ? { GITHUB_ACTIONS: 'true', GITHUB_STEP_SUMMARY: self.path('summary.md'), ...github(self) }
    : {};
  process.chdir(self.path(cwd));
  stdout.write = (chunk) => (text += chunk);
  const reporter = createReporter({ out: self.path('results'), root: self.root, ...options });
  const { results, runner, startedAt, suites } = report;
  let error;
  try {
    await reporter({
      type: 'run-started',
      info: { runner, startedAt, suites },
      total: results.length,
    });
    for (const result of results) await reporter({ type: 'case-finished', result });
    beforeFinish?.(self);
    await reporter({ type: 'run-finished', report });
  } catch (thrown) {
    if (!beforeFinish) throw thrown;
    error = thrown;
  } finally {
    delete stdout.write;
    process.env = env;
    process.chdir(before);
  }
  // Colour depends on how the tests were started, so remove it. Any other escape sequence stays,
  // for the tests to find.
  text = text.replace(/\x1b\[\d+m/g, stripVTControlCharacters);
  return { ...self, text, lines: text.trimEnd().split('\n'), error };
}

const inWorkspace = ({ root }) => ({ GITHUB_WORKSPACE: root });
const commandsIn = ({ lines }) => lines.filter((line) => /^\s*::|##\[/.test(line));

const excerpt = {
  file: 'cases/a.c',
  line: 10,
  lines: [
    { number: 9, text: '/* why */' },
    { number: 10, text: 'if (x) return 3;' },
  ],
};
const check = {
  ...failed,
  location: { file: 'cases/a.c', line: 10 },
  excerpts: [excerpt],
  rerun: 'kit-rt test cases/a.c --tuple rv64',
};
const suites = suitesOf(['x64', 'rv64']);
const mixed = reportOf(
  [
    ...across('cases/a', suites, ({ tuple }) => tuple === 'rv64' && check),
    ...across('cases/b', suites, ({ tuple }) =>
      tuple === 'x64'
        ? { status: 'skip', message: 'no libc', durationMs: 0 }
        : { durationMs: 1500 },
    ),
  ],
  { suites },
);

test.serial(
  'a pipe gets a line per result, then the failures, the grid and the summary',
  async (t) => {
    t.deepEqual((await play(t, mixed)).lines, [
      'PASS     x64 O0   cases/a  5 ms',
      'FAIL     rv64 O0  cases/a  check 3',
      'SKIP     x64 O0   cases/b  no libc',
      'PASS     rv64 O0  cases/b  1.5 s',
      '',
      'FAIL  rv64 O0  cases/a  check 3',
      '  cases/a.c:10',
      '   9 | /* why */',
      '  10 | if (x) return 3;',
      '  fails only on rv64',
      '  passes on x64',
      '  rerun: kit-rt test cases/a.c --tuple rv64',
      '',
      '           x64  rv64',
      'fails only on rv64:',
      '  cases/a  .    F',
      '  (. pass  F fail)',
      '',
      'slowest:',
      '  1.5 s  cases/b  rv64 O0',
      '   5 ms  cases/a  x64 O0',
      'report: results/index.html',
      'FAILED  2 passed, 1 failed, 1 skipped  (1.2 s)',
    ]);
  },
);

test.serial(
  '--quiet drops the lines and keeps the failures and the reasons for skips',
  async (t) => {
    const { lines } = await play(t, mixed, { quiet: true });
    t.is(lines[0], 'FAIL  rv64 O0  cases/a  check 3');
    t.true(lines.includes('skipped 1 on x64: no libc'));
  },
);

test.serial('paths are shown from the working directory', async (t) => {
  const { lines } = await play(t, mixed, { cwd: 'sub' });
  t.true(lines.includes('  ../cases/a.c:10'));
  t.true(lines.includes('report: ../results/index.html'));
});

test.serial(
  'a pass shows its system calls and updates, and the rest only with --verbose',
  async (t) => {
    const fields = {
      stdout: 'hello',
      diagnostics: 'warning: w',
      commands: ['cc a.c'],
      strace: 'exit(42)',
      updated: 'a.expected',
    };
    const report = reportOf([resultOf(fields)]);
    const [plain, verbose] = [await play(t, report), await play(t, report, { verbose: true })];
    const shown = ({ text }) =>
      ['hello', 'warning: w', 'cc a.c', 'exit(42)', 'updated a.expected'].map((part) =>
        text.includes(part),
      );
    t.deepEqual(shown(plain), [false, false, false, true, true]);
    t.deepEqual(shown(verbose), [true, true, true, true, true]);
  },
);

test.serial('similar failures of one case share a block, and different ones do not', async (t) => {
  const all = suitesOf(ALL_TUPLES, ['O0', 'O2']);
  const results = across('cases/a', all, ({ tuple, opt }) => ({
    ...check,
    stderr: tuple,
    ...(`${tuple} O${opt}` === 'x86 O2' && { message: 'check 4' }),
  }));
  const { text } = await play(t, reportOf(results, { suites: all }), { quiet: true });
  t.deepEqual(text.match(/check \d/g), ['check 3', 'check 4']);
  t.regex(text, /the same on aa64, aa64be, .*x64 and on x86 O0, with other output\n/);
});

test.serial('185 cases that fail on one line of a header are one failure everywhere', async (t) => {
  const inHeader = { ...check, location: { file: 'list.h', line: 10 }, excerpts: [] };
  const results = Array.from({ length: 185 }, (_, index) =>
    across(`c${100 + index}`, suites, ({ tuple }) => tuple === 'rv64' && inHeader),
  ).flat();
  const report = reportOf([...across('a', suites, () => check), ...results], { suites });
  const run = await play(t, report, { quiet: true, github: inWorkspace });
  t.deepEqual(run.text.match(/^FAIL .*/gm), [
    'FAIL  rv64 O0  c100  check 3',
    'FAIL  x64 O0  a  check 3',
  ]);
  const block = [
    '  list.h:10',
    '  the same in 185 cases (185 results) on rv64',
    '  also c101, c102, c103, c104, c105 and 179 more',
    '  fails only on rv64',
  ];
  t.true(run.text.includes(block.join('\n')));
  t.is(commandsIn(run).length, 2);
  t.deepEqual(run.read('summary.md').match(/(?<=<summary>).*(?=<\/summary>)/g), [
    '<b>FAIL</b> in 185 cases: <code>list.h&#58;10  check 3</code>',
    '<b>FAIL</b> <code>x64 O0  a  check 3</code>',
  ]);
  t.true(run.read('summary.md').includes('| **1 failure** | **186 failures** |'));
  const verbose = await play(t, report, { quiet: true, verbose: true });
  t.is(verbose.text.match(/^FAIL /gm).length, 186);
});

test.serial('a pass with a hint is explained unasked, once, and is no failure', async (t) => {
  const finding = { message: 'runtime error: shift', stderr: 'found', hint: 'use --sanitize' };
  const report = reportOf(
    across('a', suites, () => finding),
    { suites },
  );
  for (const verbose of [false, true]) {
    const run = await play(t, report, { quiet: true, verbose, github: inWorkspace });
    t.is(run.text.match(/^ {4}found\n {2}hint: use --sanitize$/gm).length, 1);
    t.regex(commandsIn(run).join('\n'), /^::warning [^\n]*$/);
    t.regex(run.lines.at(-1), /^PASSED {2}2 passed/);
    t.regex(
      run.read('results/junit.xml'),
      /<system-out><!\[CDATA\[kit-rt: runtime.*\nkit-rt: hint: use/,
    );
  }
});

test.serial('hangs in one function share a block, whatever their lines', async (t) => {
  const results = across('cases/a', suites, ({ tuple }) => ({
    status: 'timeout',
    threads: [threadOf([frameOf('spin', tuple.length), frameOf(`from_${tuple}`, 9)])],
  }));
  const { text } = await play(t, reportOf(results, { suites }), { quiet: true });
  t.regex(text, /^TIMEOUT {2}x64 O0.*\n(.*\n){3} {2}the same on x64, rv64, with other stacks\n\n/);
});

test.serial(
  'long output and a long list of failures are cut, with a pointer to the page',
  async (t) => {
    const stdout = `first\n${'again\n'.repeat(5000)}last\n`;
    const results = Array.from({ length: 53 }, (_, index) =>
      resultOf({ ...failed, case: `c${index}`, stdout }),
    );
    const { text, lines } = await play(t, reportOf(results), { quiet: true });
    t.regex(
      text,
      /first\n(.*again\n){14}.*cut here; more in results\/index\.html.*\n(.*again\n){14}.*last/,
    );
    t.true(lines.includes('... and 3 more failures: see results/index.html, or use --verbose'));
  },
);

const shard = { index: 2, count: 9, plan: 'p', planned: 1 };
for (const [title, [report, verdict, words]] of Object.entries({
  'an incomplete run': [
    reportOf([resultOf()], { complete: false }),
    'INCOMPLETE',
    'did not finish',
  ],
  'a run with a problem': [reportOf([resultOf()], { problems: ['no room'] }), 'ERROR', 'no room'],
  'an empty shard': [reportOf([], { shard }), 'NOTHING RAN', 'shard 2/9 is empty'],
  'a run with nothing changed': [
    reportOf([], { unchanged: 7 }),
    'NOTHING RAN',
    '7 results left out as unchanged',
  ],
  'a run of only skips': [reportOf([resultOf({ status: 'skip' })]), 'NOTHING RAN', '1 skipped'],
})) {
  test.serial(`${title} says so in every output, and never PASSED`, async (t) => {
    const { text, read } = await play(t, report, { github: inWorkspace });
    for (const output of [
      text,
      read('summary.md'),
      read('results/index.html').replace(/<style>.*<\/style>/s, ''),
    ]) {
      t.true(output.includes(verdict) && output.includes(words));
      t.false(output.includes('PASSED'));
    }
  });
}

test.serial(
  'when the files cannot be written, the summary still shows and is not green',
  async (t) => {
    const beforeFinish = ({ path }) => mkdirSync(path('results/junit.xml'));
    const { error, lines, report } = await play(t, reportOf([resultOf()]), { beforeFinish });
    t.is(error.name, 'UserError');
    t.regex(error.message, /junit\.xml, which kit-rt did not write.*--out/);
    t.deepEqual(lines.slice(-2), [
      'problem: the reports could not be written',
      'ERROR  1 passed  (1.2 s)',
    ]);
    t.is(report().results.length, 1);
  },
);

test.serial('hostile text cannot control the terminal or issue a workflow command', async (t) => {
  const report = reportOf(
    [failureFullOf(HOSTILE), failureFullOf('::error::x'), resultOf({ tuple: '::x' })],
    { problems: [HOSTILE], suites: [{ ...suitesOf(['rv64'])[0], unusedSources: [HOSTILE] }] },
  );
  const plain = await play(t, report, { verbose: true });
  t.notRegex(plain.text, /[^\P{Cc}\n]|\u202e/u);
  t.true(plain.text.includes(String.raw`\x1b[31m`));
  t.deepEqual(commandsIn(plain), []);

  const github = await play(t, report, { github: inWorkspace });
  t.is(commandsIn(github).length, 3);
  for (const line of commandsIn(github))
    t.regex(line, /^::error (\w+=[^:,]+,)*title=[^:,]+::(?!.*##\[)/);
  t.true(github.text.includes('&amp; %250A'));
  const outsideFences = github.read('summary.md').replace(/^(`{3,})text\n.*?\n\1$/gms, '');
  t.notRegex(outsideFences, /<img|<\/script|<!--|`|\x1b/);
  t.regex(outsideFences, /&#60;img src=x/);
});

test.serial(
  'GitHub gets an annotation at the line, from the workspace, and the grid',
  async (t) => {
    const github = ({ root, tmp }) => {
      symlinkSync(`${root}/..`, `${tmp}/link`);
      return { GITHUB_WORKSPACE: `${tmp}/link` };
    };
    const run = await play(t, mixed, { github });
    const [command, ...others] = commandsIn(run);
    t.regex(
      command,
      /^::error file=project\/cases\/a\.c,line=10,title=FAIL rv64 O0 cases\/a::check 3%0A.*passes on x64/,
    );
    t.deepEqual(others, []);
    t.true(
      run
        .read('summary.md')
        .includes('| <code>cases/a</code> | pass | **FAIL** | <code>fails only on rv64</code> |'),
    );
  },
);

test.serial(
  'a crash is annotated at its first frame in the workspace, a flaky case as a warning',
  async (t) => {
    const threads = [threadOf([frameOf('memcpy', 5, { file: '/lib/string.c' }), frameOf('f', 8)])];
    const results = [
      resultOf({ status: 'crash', threads }),
      resultOf({ case: 'b', status: 'flaky' }),
    ];
    const commands = commandsIn(await play(t, reportOf(results), { github: inWorkspace }));
    t.deepEqual(
      commands.map((line) => line.split(',title')[0]),
      ['::error file=cases/a.c,line=8', '::warning file=b.c'],
    );
  },
);

test.serial("many large failures stay within GitHub's limits", async (t) => {
  const results = Array.from({ length: 500 }, (_, index) =>
    failureFullOf(`${index}${'€_'.repeat(500)}`),
  );
  const run = await play(t, reportOf(results), { github: inWorkspace, quiet: true });
  const commands = commandsIn(run);
  t.is(commands.length, 10);
  t.regex(commands[9], /491 more failures/);
  t.true(commands.every((line) => decodeURIComponent(line.split('::')[2]).length <= 4096));
  t.true(Buffer.byteLength(run.read('summary.md')) < 2 ** 20);
  t.regex(run.read('summary.md'), /and \d+ more failures/);
});
