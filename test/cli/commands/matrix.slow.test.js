import test from 'ava';
import { rmSync } from 'node:fs';
import { project } from '../../helpers/project.js';

const returning = (value, directive = '') =>
  `${directive}\nint test_main(void) { return ${value}; }\n`;

test("matrix takes the config's tuples, and --tuple over them", async (t) => {
  const repo = project(t, { 'kit-rt.json': '{ "tuples": ["RISCV64", "arm"] }' });
  t.is(
    (await repo.kit(['matrix'])).stdout,
    '{"include":[{"tuple":"rv64","shard":"1/1"},{"tuple":"arm","shard":"1/1"}]}',
  );
  t.is(
    (await repo.kit(['matrix', '--tuple', 'amd64,x64', '--shards', '2'])).stdout,
    '{"include":[{"tuple":"x64","shard":"1/2"},{"tuple":"x64","shard":"2/2"}]}',
  );
});

test('matrix gives up to 256 jobs, and past that says what would fit', async (t) => {
  const repo = project(t);
  const most = await repo.kit(['matrix', '--tuple', 'x64,rv64', '--shards', '128']);
  t.is(JSON.parse(most.stdout).include.length, 256);
  const over = await repo.kit(['matrix', '--shards', '86']);
  t.like(over, { exitCode: 2, stdout: '' });
  t.regex(over.stderr, /258 jobs.*--shards 85 or less/);
  for (const shards of ['0', '1.5', '1/2', '99999999999']) {
    const { exitCode, stderr } = await repo.kit(['matrix', '--shards', shards]);
    t.is(exitCode, 2);
    t.regex(stderr, /--shards: .* from 1 to 256/);
  }
});

test('three tuples in four shards merge into one run, and not without every shard', async (t) => {
  const repo = project(t, {
    'cases/passes.c': returning(42),
    'cases/fails.c': returning(3),
    'cases/unsigned_char.c': returning('(char)-1 > 0 ? 42 : 1'),
    'cases/expected.c': returning(5, '// kit[rv64]: xfail known'),
    'cases/skipped.c': returning(42, '// kit[aa64]: skip not here'),
    'cases/broken.c': returning('undeclared'),
  });
  const verdicts = ({ results }) =>
    results.map((one) => `${one.case} ${one.tuple} ${one.status} ${one.message}`).sort();
  const whole = await repo.test();
  t.is(whole.exitCode, 1);
  t.is(whole.results.length, 18);

  const { stdout: matrix } = await repo.kit(['matrix', '--shards', '4']);
  const { include } = JSON.parse(matrix);
  t.is(include.length, 12);
  for (const { tuple, shard } of include) {
    const out = `shards/${tuple}-${shard[0]}`;
    await repo.kit(['test', '--tuple', tuple, '--shard', shard, '--out', out]);
  }
  const merge = () => repo.kit(['merge', 'shards', '--out', 'merged', '--expect', matrix]);
  t.is((await merge()).exitCode, 1);
  t.true(repo.report('merged').complete);
  t.deepEqual(verdicts(repo.report('merged')), verdicts(whole));

  rmSync(repo.path('shards/x64-3'), { recursive: true });
  const lacking = await merge();
  t.is(lacking.exitCode, 2);
  t.regex(lacking.all, /shard 3\/4 of x64 is missing/);
  t.false(repo.report('merged').complete);
});
