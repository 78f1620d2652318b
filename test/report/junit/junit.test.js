import test from 'ava';
import fc from 'fast-check';
import { statSync } from 'node:fs';
import { STATUSES } from '../../../runner/model/result.ts';
import { printable, visible } from '../../../runner/report/text.ts';
import { project } from '../../helpers/project.js';
import {
  across,
  checkXml,
  failed,
  failureFullOf,
  frameOf,
  HOSTILE,
  reportOf,
  resultOf,
  save,
  suitesOf,
  threadOf,
  xpath,
} from '../fixtures.js';

async function junit(t, report) {
  const { root, path } = project(t);
  await save(root, report);
  await checkXml(path('junit.xml'));
  return Object.assign((expression) => xpath(path('junit.xml'), expression), {
    file: path('junit.xml'),
  });
}

test('each status has its element, type and message', async (t) => {
  const results = STATUSES.map((status) => resultOf({ case: status, status, message: 'why' }));
  const query = await junit(t, reportOf(results));
  const outcomes = {};
  for (const status of STATUSES) {
    const child = `//testcase[@name="${status}"]/*`;
    outcomes[status] = await query(
      `concat(name(${child}), " ", ${child}/@type, " ", ${child}/@message)`,
    );
  }
  t.deepEqual(outcomes, {
    pass: '  ',
    fail: 'failure fail why',
    crash: 'failure crash why',
    timeout: 'failure timeout why',
    'build-error': 'failure build-error why',
    error: 'error error why',
    skip: 'skipped skip why',
    xfail: 'skipped xfail expected failure: why',
    xpass: 'failure xpass why',
    flaky: 'flakyFailure flaky why',
    cancelled: 'skipped cancelled why',
  });
  const counts = (node) =>
    query(`concat(${node}/@tests, " ", ${node}/@failures, " ", ${node}/@errors)`);
  t.is(await counts('/testsuites'), '11 5 1');
  t.is(await counts('//testsuite'), '11 5 1');
  t.is(await query('//testsuite/@skipped'), '3');
});

test('a suite for each tuple and variant holds its tools and its own class name', async (t) => {
  const suites = suitesOf(['aa64', 'rv64'], ['O0', 'O2+gcc-12.2']);
  const query = await junit(
    t,
    reportOf(
      across('a', suites, () => ({ durationMs: 0.1 + 0.2 })),
      { suites },
    ),
  );
  t.is(await query('count(//testsuite)'), '4');
  const suite = '//testsuite[@name="rv64 O2+gcc-12.2"]';
  t.is(await query(`${suite}/testcase/@classname`), 'rv64.O2+gcc-12_2');
  t.is(await query(`${suite}//property[@name="compiler"]/@value`), 'clang version 19.1.4');
});

test('the body of a failure holds its whole stack, where it passes and how to rerun it', async (t) => {
  const suites = suitesOf(['aa64', 'rv64']);
  const threads = [
    threadOf(
      Array.from({ length: 9 }, () => frameOf('recurse', 4)),
      { omitted: 7 },
    ),
  ];
  const crash = { status: 'crash', message: 'SIGSEGV', threads, rerun: 'kit-rt test a.c' };
  const query = await junit(
    t,
    reportOf(
      across('a', suites, ({ tuple }) => tuple === 'rv64' && crash),
      { suites },
    ),
  );
  t.regex(
    await query('//failure'),
    /#8 recurse\+0x1c {2}cases\/a\.c:4\n {2}\.\.\. 7 frames omitted\n.*\npasses on aa64\nrerun: kit-rt test a\.c$/,
  );
});

test('hostile text in any field stays text', async (t) => {
  const suites = [{ ...suitesOf(['rv64'])[0], tools: { [HOSTILE]: HOSTILE } }];
  const results = [failureFullOf(HOSTILE), resultOf({ tuple: HOSTILE, variant: HOSTILE })];
  const query = await junit(t, reportOf(results, { suites, problems: [HOSTILE], runner: HOSTILE }));
  for (const node of ['//system-out', '//system-err', '//failure/../@name']) {
    t.is(await query(node), visible(HOSTILE));
  }
  t.is(await query('//failure/@message'), printable(HOSTILE));
  t.true((await query('//failure')).includes(String.raw`a]]>b]]>c \x00 \x1b[31m`));
  t.true((await query('//error')).includes('a]]>b]]>c'));
});

test('output cannot ask a service to publish a file', async (t) => {
  const text = '[[[ATTACHMENT|a.txt]] [[ATTACHMENT|b.txt]]';
  const query = await junit(t, reportOf([resultOf({ ...failed, stdout: text, stderr: text })]));
  for (const stream of ['//system-out', '//system-err'])
    t.is(await query(stream), String.raw`[[\x5bATTACHMENT|a.txt]] [\x5bATTACHMENT|b.txt]]`);
});

test('an inner test that fails without a word has the message of its program', async (t) => {
  const tests = [{ name: 'one', status: 'fail', message: '' }];
  const message = '1 of 1 test failed: one';
  const query = await junit(t, reportOf([resultOf({ ...failed, message, tests })]));
  t.is(await query('//failure/@message'), message);
});

test('any text at all gives valid XML', async (t) => {
  const unit = fc.oneof(
    fc.integer({ min: 0, max: 0xffff }).map((code) => String.fromCharCode(code)),
    fc.constantFrom(']]>', '<', '&', '"', '\0', '\ufffe'),
  );
  const texts = fc.sample(fc.string({ unit, minLength: 1 }), { seed: 11, numRuns: 300 });
  const query = await junit(t, reportOf(texts.map((text, index) => failureFullOf(index + text))));
  t.is(await query('count(//failure)'), '300');
});

test('an incomplete run, or one with a problem, has an error though every case passed', async (t) => {
  const cut = await junit(t, reportOf([resultOf()], { complete: false }));
  t.is(await cut('concat(/testsuites/@errors, " ", //error/@type)'), '1 incomplete');
  const troubled = await junit(t, reportOf([resultOf()], { problems: ['the disk is full'] }));
  t.is(await troubled('//testsuite[@errors=1]//error/@message'), 'the disk is full');
});

test('floods of output leave a file that CI services read', async (t) => {
  const flood = `start${'x'.repeat(13_000_000)}end`;
  const one = await junit(t, reportOf([resultOf({ ...failed, stdout: flood })]));
  t.regex(
    await one('//system-out'),
    /^startx+\n\[\.\.\. cut here; more in results\.json \.\.\.\]\nx+end$/,
  );
  const stdout = flood.slice(0, 100_000);
  const many = Array.from({ length: 320 }, (_, index) =>
    resultOf({ ...failed, case: `c${index}`, stdout }),
  );
  t.true(statSync((await junit(t, reportOf(many))).file).size < 10_000_000);
});

test('the body holds what a service would not show from elsewhere', async (t) => {
  const flaky = { status: 'flaky', message: 'passed on a retry, after check 3', attempts: 2 };
  const results = [
    resultOf({ ...failed, stderr: 'assertion failed\n' }),
    resultOf({ ...flaky, case: 'flaky' }),
    resultOf({ case: 'skipped', status: 'skip', message: 'needs int128' }),
  ];
  const query = await junit(t, reportOf(results));
  t.is(await query('//failure'), 'check 3\nstandard error:\n  assertion failed');
  t.is(await query('//flakyFailure/stackTrace'), `${flaky.message}\nran 2 times`);
  t.is(await query('//skipped'), 'needs int128');
});

const placesIn = (xml) =>
  Array.from(xml.matchAll(/<testcase .*\bname="(.*?)".* file="(.*?)" line="(.*?)"/g), (match) =>
    match.slice(1).join(' '),
  );

test('a location is the blamed line, a frame of the project, or the top of the case', async (t) => {
  const { root, read } = project(t);
  const threads = [threadOf([frameOf('abort', 9, { file: '/usr/abort.c' }), frameOf('f', 4)])];
  const tests = [
    { name: 'one', status: 'fail', message: 'no', location: { file: 'unit.c', line: 12 } },
    { name: 'two', status: 'pass', message: '' },
  ];
  await save(
    root,
    reportOf([
      resultOf({ ...failed, case: 'blamed', location: { file: 'a "b".h', line: 7 } }),
      resultOf({ case: 'crashed', status: 'crash', threads }),
      resultOf({ ...failed, case: 'inner', tests }),
      resultOf({ case: 'passed' }),
    ]),
    { root, junitLocations: true },
  );
  t.deepEqual(placesIn(read('junit.xml')), [
    'blamed a &quot;b&quot;.h 7',
    'crashed cases/a.c 4',
    'inner::one unit.c 12',
    'inner::two inner.c 1',
    'passed passed.c 1',
  ]);
});

test('the flag and the config ask test and merge for locations, counted from the checkout', async (t) => {
  const p = project(t, { 'cases/a.c': 'int test_main(void) {\n  return 3;\n}\n' });
  const placesAfter = async (args, env) => {
    await p.kit([...args, '--out', args[0]], { env: { GITHUB_WORKSPACE: undefined, ...env } });
    return placesIn(p.read(`${args[0]}/junit.xml`));
  };
  const run = ['test', '--tuple', 'x64'];
  const here = ['cases/a cases/a.c 2'];
  t.deepEqual(await placesAfter([...run, '--junit-locations']), here);
  t.deepEqual(await placesAfter(['merge', 'test']), []);
  t.deepEqual(await placesAfter(['merge', 'test', '--junit-locations']), here);
  p.write('kit-rt.json', '{ "junitLocations": true }');
  t.deepEqual(await placesAfter(run), here);
  t.deepEqual(await placesAfter(['merge', 'test', '--no-junit-locations']), []);
  t.deepEqual(await placesAfter(['merge', 'test'], { CI_PROJECT_DIR: p.path('..') }), [
    'cases/a project/cases/a.c 2',
  ]);
});
