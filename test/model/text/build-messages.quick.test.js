import test from 'ava';
import fc from 'fast-check';
import {
  driverReportsDeath,
  errorText,
  firstError,
} from '../../../runner/model/text/build-messages.ts';
import { SEEDED } from '../../helpers/cases.js';

const PIECES = [
  'MARK',
  ' ',
  ': ',
  'error: ',
  'note: ',
  'warning: ',
  'a.c:1:2',
  'clang: error: failed due to signal',
  '^',
  '|',
  '>>> ',
];
const anyLine = fc.string({ unit: fc.constantFrom(...PIECES), maxLength: 8 });

test('whatever a quoted line or a warning says, it is no error and no crash', (t) => {
  t.true(driverReportsDeath('clang: error: failed due to signal\n'));
  fc.assert(
    fc.property(anyLine, anyLine, fc.boolean(), (warning, source, hasGutter) => {
      const quote = hasGutter ? `    3 | ${source}\n      | ^\n` : `${source}\n  ^\n`;
      const text = `a.c:1:1: warning: ${warning}\n${quote}a.c:3:1: error: real\n${quote}`;
      t.is(errorText(text, ['a.c']), 'error: real');
      t.deepEqual(firstError(text), { text: 'real', location: { file: 'a.c', line: 3 } });
      t.false(driverReportsDeath(text));
    }),
    SEEDED,
  );
});

test("the linkers' errors count without the names of the files", (t) => {
  const lld = [
    'ld.lld: error: undefined symbol: gone',
    '>>> referenced by overflow.c:3 (cases/overflow.c:3)',
    '>>>               overflow.o:(test_main)',
  ];
  const gnu = [
    "/usr/bin/ld: overflow.o: in function `test_main':",
    "./cases/overflow.c:3: undefined reference to `gone'",
  ];
  t.is(errorText(lld.join('\n'), ['cases/overflow.c']), 'error: undefined symbol: gone');
  t.is(errorText(gnu.join('\n'), ['cases/overflow.c']), "undefined reference to `gone'");
});
