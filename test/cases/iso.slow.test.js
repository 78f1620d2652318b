import test from 'ava';
import { example } from '../helpers/example.js';

for (const compiler of ['chibicc', 'tcc']) {
  test.serial(`${compiler} builds and passes the ISO C cases`, async (t) => {
    const args = ['--bundled', '--tag', 'iso', '--tuple', `x64-${compiler}`, '-q'];
    const { results, all } = await example(t, compiler).test(args);
    t.deepEqual(new Set(results.map(({ status }) => status)), new Set(['pass']), all);
    t.true(results.length >= 80);
  });
}
