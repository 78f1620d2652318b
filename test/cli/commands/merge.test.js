import test from 'ava';
import { existsSync } from 'node:fs';
import { project } from '../../helpers/project.js';
import { checkXml, failed, reportOf, resultOf, suitesOf, xpath } from '../../report/fixtures.js';

/** Makes the report of shard `index` of two on a tuple, with one result in it. */
const shardOf = (tuple, index, { result, shard, ...fields } = {}) =>
  reportOf([resultOf({ case: `c${index}`, tuple, ...result })], {
    suites: suitesOf([tuple]),
    shard: { index, count: 2, plan: `plan-${tuple}`, planned: 2, ...shard },
    ...fields,
  });

const whole = {
  'rv64-1': shardOf('rv64', 1),
  'rv64-2': shardOf('rv64', 2),
  'x64-1': shardOf('x64', 1),
  'x64-2': shardOf('x64', 2),
};

/** Makes a project that has each report in its own folder under `in`. */
function artifacts(t, reports) {
  const files = Object.entries(reports)
    .filter(([, report]) => report !== undefined)
    .map(([name, report]) => [
      `in/${name}/results.json`,
      report.results ? JSON.stringify(report) : report,
    ]);
  return project(t, Object.fromEntries(files));
}

const MERGE = ['merge', 'in', '--out', 'out'];
const matrixOf = (...tuples) =>
  JSON.stringify({
    include: tuples.flatMap((tuple) => ['1/2', '2/2'].map((shard) => ({ tuple, shard }))),
  });

test('real shards merge into the verdicts of one run, and not without one of them', async (t) => {
  const self = project(t, {
    'cases/good.c': 'int test_main(void) { return 42; }\n',
    'cases/bad.c': 'int test_main(void) { return 7; }\n',
    'cases/left.c': '// kit[x64]: skip not here\nint test_main(void) { return 42; }\n',
  });
  const one = await self.test(['--tuple', 'x64,rv64']);
  const matrix = matrixOf('x64', 'rv64');
  const folders = [];
  for (const { tuple, shard } of JSON.parse(matrix).include) {
    folders.push(`in/${folders.length}`);
    await self.kit(['test', '--tuple', tuple, '--shard', shard, '--out', folders.at(-1)]);
  }
  const verdicts = ({ results }) =>
    results.map((r) => `${r.case} ${r.tuple} ${r.status} ${r.message}`).sort();

  const merged = await self.kit([...MERGE, '--expect', matrix]);
  t.is(merged.exitCode, 1, merged.all);
  t.true(self.report('out').complete);
  t.deepEqual(verdicts(self.report('out')), verdicts(one.report));

  const partial = await self.kit(['merge', ...folders.slice(0, -1), '--out', 'out']);
  t.is(partial.exitCode, 2);
  t.regex(partial.stdout, /shard 2\/2 of rv64 is missing/);
});

test('whole sets of shards give three reports, also when merged again in place', async (t) => {
  const self = artifacts(t, whole);
  for (let round = 0; round < 2; round++) {
    const { exitCode, all } = await self.kit(['merge', 'in', '--out', 'in/all']);
    t.is(exitCode, 0, all);
    t.regex(all, /PASSED {2}4 passed/);
  }
  t.like(self.report('in/all'), { complete: true, shard: undefined, problems: undefined });
  t.is(await xpath(self.path('in/all/junit.xml'), 'count(//testcase)'), '4');
  t.regex(self.read('in/all/index.html'), /<title>kit-rt: PASSED/);
});

for (const [fault, [reports, problem, args]] of Object.entries({
  missing: [{ 'x64-2': undefined }, /^shard 2\/2 of x64 is missing$/],
  'missing, though expected twice over': [
    { 'x64-2': undefined },
    /^shard 2\/2 of x64 is missing$/,
    ['--expect', matrixOf('x64')],
  ],
  'of a tuple that left nothing': [
    {},
    /^shard 1\/2 of aa64 is missing\nshard 2\/2 of aa64 is missing$/,
    ['--expect', matrixOf('rv64', 'x64', 'aa64')],
  ],
  doubled: [{ zz: shardOf('x64', 1) }, /^shard 1\/2 of x64 \(in\/x64-1\) is doubled: in\/zz/],
  'cut short': [
    { 'x64-2': '{"version":1,"comp' },
    /^in\/x64-2\/results\.json is damaged.*\nshard 2\/2 of x64 is missing$/,
  ],
  'short of a result': [
    { 'x64-2': shardOf('x64', 2, { results: [] }) },
    /damaged: in\/x64-1, in\/x64-2 hold 1 result, and their plan has 2/,
  ],
  'of another plan': [
    { a: shardOf('x64', 2, { shard: { plan: 'other' } }) },
    /^shard 2\/2 of x64 \(in\/a\) is foreign.*other cases/,
  ],
  'of another count': [
    { a: shardOf('x64', 3, { shard: { count: 3 } }) },
    /^shard 3\/3 of x64 \(in\/a\) is foreign.*one of 3 shards, not of 2/,
  ],
  interrupted: [
    { 'x64-2': shardOf('x64', 2, { complete: false }) },
    /^shard 2\/2 of x64 \(in\/x64-2\) is incomplete/,
  ],
  'also in a whole run': [
    { zz: reportOf([resultOf({ case: 'c1' })]) },
    /^in\/zz has 1 doubled result: .*in\/rv64-1.* holds c1 on rv64 O0/,
  ],
  'in a folder that is not there': [{}, /^there is no nowhere\./, ['nowhere']],
})) {
  test(`a shard that is ${fault} fails the merge by name`, async (t) => {
    const self = artifacts(t, Object.assign({}, whole, reports));
    const { exitCode, stdout } = await self.kit(MERGE.concat(args ?? []));
    const { complete, problems } = self.report('out');
    t.is(exitCode, 2);
    t.false(complete);
    t.regex(problems.join('\n'), problem);
    t.true(stdout.includes(`problem: ${problems[0]}`));
    await checkXml(self.path('out/junit.xml'));
    t.is(await xpath(self.path('out/junit.xml'), '//error/@message'), problems[0]);
    t.regex(self.read('out/index.html'), /<title>kit-rt: INCOMPLETE/);
  });
}

test('a folder with no results at all is not a pass', async (t) => {
  const { exitCode, stdout } = await project(t, { 'in/readme': '' }).kit(MERGE);
  t.is(exitCode, 2);
  t.regex(stdout, /there is no in\/results\.json/);
});

test('empty shards, unchanged results, added fields and differing tools carry over', async (t) => {
  const shard = { count: 3, planned: 3 };
  const suites = [{ ...suitesOf(['rv64'])[0], tools: { compiler: 'clang 22' } }];
  const self = artifacts(t, {
    a: shardOf('rv64', 1, { shard, later: 'top', result: { later: { deep: 1 } } }),
    b: shardOf('rv64', 2, { shard, results: [], suites }),
    c: shardOf('rv64', 3, { shard, results: [], unchanged: 2 }),
  });
  t.is((await self.kit(MERGE)).exitCode, 0);
  t.like(self.report('out'), {
    later: 'top',
    unchanged: 2,
    results: [{ later: { deep: 1 } }],
    suites: [{ tools: { compiler: 'clang version 19.1.4 | clang 22' } }],
  });
});

test('on GitHub a merge draws the whole grid, and repeats no annotation of its shards', async (t) => {
  const self = artifacts(t, { ...whole, 'x64-1': shardOf('x64', 1, { result: failed }) });
  const env = { GITHUB_ACTIONS: 'true', GITHUB_STEP_SUMMARY: self.path('summary.md') };
  const { exitCode, stdout } = await self.kit(MERGE, { env });
  t.is(exitCode, 1);
  t.regex(stdout, /passes on rv64/);
  t.notRegex(stdout, /::error/);
  t.regex(self.read('summary.md'), /c1<\/code> \| pass \| \*\*FAIL/);
});

test('a merge refuses to overwrite an input, and a bad --expect, before it writes', async (t) => {
  const self = artifacts(t, whole);
  const onto = await self.kit(['merge', 'in/x64-1', 'in/x64-2', '--out', 'in/x64-1']);
  t.is(onto.exitCode, 2);
  t.regex(onto.stderr, /overwrite its own input.*--out/);
  t.is(self.report('in/x64-1').results.length, 1);

  const bad = await self.kit([...MERGE, '--expect', '']);
  t.is(bad.exitCode, 2);
  t.regex(bad.stderr, /--expect takes the JSON/);
  t.false(existsSync(self.path('out')));
});

test('a shard among the artifacts is not overwritten either', async (t) => {
  const self = artifacts(t, whole);
  const { exitCode, stderr } = await self.kit(['merge', 'in', '--out', 'in/x64-1']);
  t.is(exitCode, 2);
  t.regex(stderr, /overwrite its own input/);
  t.truthy(self.report('in/x64-1').shard);
});
