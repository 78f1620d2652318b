import test from 'ava';
import { returning, X64 } from '../helpers/cases.js';
import { project } from '../helpers/project.js';

test('a shard lists shared data once, however many cases name it', async (t) => {
  const p = project(t, { 'kit-rt.json': '{"data": "data"}' });
  for (let at = 0; at < 400; at++) p.write(`cases/c${at}.c`, returning(42, '// kit: skip'));
  for (let at = 0; at < 5000; at++) p.write(`data/${at}`, '');
  const env = { NODE_OPTIONS: '--max-old-space-size=100' };
  const { exitCode, report } = await p.test([...X64, '--shard', '1/4'], { env });
  t.is(exitCode, 0);
  t.is(Object.keys(report.shard.sources).length, 5400);
});
