import test from 'ava';
import fc from 'fast-check';
import { inStyleOf, outputMatches } from '../../runner/judge/expected-output.ts';
import { hosted, refused, SEEDED, X64 } from '../helpers/cases.js';
import { project } from '../helpers/project.js';

const printing = (head) => hosted('puts("new\\nlines"); return 0;', head);

test.serial('--update refuses if it cannot read a case that may share the file', async (t) => {
  const p = project(t, {
    'cases/a.c': printing('// kit: expected shared.txt'),
    'cases/b.c': printing('// kit: expectd shared.txt'),
    'cases/shared.txt': 'old\n',
  });
  for (const args of [['cases/a.c'], ['--filter', '/a']])
    refused(t, await p.kit(['test', ...X64, '--update', ...args]), /b\.c:2: unknown directive/);
  t.is(p.read('cases/shared.txt'), 'old\n');
});

test.serial('--update keeps a byte-order mark and CRLF', async (t) => {
  const styles = { both: ['\ufeff', '\r\n'], mark: ['\ufeff', '\n'], crlf: ['', '\r\n'] };
  const p = project(t);
  for (const [name, [mark, end]] of Object.entries(styles)) {
    p.write(`cases/${name}.c`, printing());
    p.write(`cases/${name}.expected`, `${mark}old${end}`);
  }
  t.is((await p.test([...X64, '--update'])).exitCode, 0);
  for (const [name, [mark, end]] of Object.entries(styles))
    t.is(p.read(`cases/${name}.expected`), `${mark}new${end}lines${end}`);
});

test('an updated file matches the output, whatever the old file held', (t) => {
  const text = fc.string({ unit: fc.constantFrom('a', 'é', '\n', '\r', '\r\n', '\ufeff') });
  const bytes = text.map((one) => Buffer.from(one));
  fc.assert(
    fc.property(bytes, bytes, (old, output) =>
      t.true(outputMatches(inStyleOf(old, output), output)),
    ),
    SEEDED,
  );
});
