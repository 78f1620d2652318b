import test from 'ava';
import { returning, X64 } from '../helpers/cases.js';
import { project } from '../helpers/project.js';

test('the summary names expected output that no case uses', async (t) => {
  const p = project(t, {
    'cases/parser.c': returning(42),
    'cases/parse.expected': 'left behind',
    'cases/old/moved.c.expected': 'left behind',
    'cases/own.c': returning(42),
    'cases/Own.expected': '',
    'cases/names.c': returning(42, '// kit[32bit]: expected small.expected\n// kit: data inputs'),
    'cases/small.expected': '',
    'cases/inputs/read.expected': '',
  });
  const whole = await p.test(X64);
  t.regex(whole.stdout, /compared with cases\/old\/moved\.c\.expected, cases\/parse\.expected:/);
  const one = await p.test([...X64, 'cases/parser.c']);
  t.deepEqual(one.report.unusedExpected, ['cases/parse.expected']);
  t.regex((await p.kit(['merge', 'results', '--out', 'merged'])).stdout, /cases\/parse\.expected/);
});
