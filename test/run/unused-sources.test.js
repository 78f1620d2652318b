import test from 'ava';
import { returning } from '../helpers/cases.js';
import { project } from '../helpers/project.js';

const unusedIn = ({ suites }) => suites.map(({ unusedSources }) => unusedSources);

test.serial('the summary names a helper routine that a tuple never calls', async (t) => {
  const p = project(t, {
    'cases/a.c': returning(
      'big / small == 3 ? 42 : 1',
      'volatile __UINT64_TYPE__ big = 3ull << 33, small = 1ull << 33;',
    ),
    'udivdi3.c':
      'unsigned long long __udivdi3(unsigned long long a, unsigned long long b) { return 0; }',
  });
  const args = ['--tuple', 'arm,x64,x86', '--sources', 'udivdi3.c'];
  const { results, stdout } = await p.test(args);
  t.like(results, [{ status: 'pass' }, { status: 'pass' }, { status: 'fail' }]);
  t.regex(stdout, /no case used udivdi3.c on arm, x64\b(?!, x86)/);
});

test.serial('a source is used through others, by a constructor, or in another shard', async (t) => {
  const p = project(t, {
    'kit-rt.json': '{ "tuples": "x64", "sources": "src/*.c" }',
    'cases/a.c': returning(42),
    'cases/b.c': returning('outer()', 'int outer(void);'),
    'src/outer.c': 'int inner(void); int outer(void) { return inner(); }',
    'src/inner.c': 'int inner(void) { return 42; }',
    'src/early.c': 'int ready; __attribute__((constructor)) void early(void) { ready = 1; }',
    'src/idle.c': 'int leaf(void); int idle(void) { return leaf(); }',
    'src/leaf.c': 'int leaf(void) { return 1; }',
  });
  const unused = [['src/idle.c', 'src/leaf.c']];
  t.deepEqual(unusedIn((await p.test()).report), unused);
  for (const shard of [1, 2]) {
    const { stdout } = await p.kit(['test', '--shard', `${shard}/2`, '--out', `parts/${shard}`]);
    t.notRegex(stdout, /no case used/);
  }
  t.regex((await p.kit(['merge', 'parts'])).stdout, /no case used src\/idle.c, src\/leaf.c on x64/);
  p.write('cases/a.c', returning('41 + idle()', 'int idle(void);'));
  t.deepEqual(unusedIn((await p.test()).report), [[]]);
});
