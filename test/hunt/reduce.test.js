import test from 'ava';
import fc from 'fast-check';
import { callsIn } from '../../runner/hunt/reduce/call-values.ts';
import { hasPairedBrackets } from '../../runner/hunt/reduce/candidates.ts';
import { withPlainCheck } from '../../runner/hunt/reduce/plain-checks.ts';
import { withoutComments } from '../../runner/hunt/reduce/starting-source.ts';
import { refused, returning, SEEDED, X64 } from '../helpers/cases.js';
import { project } from '../helpers/project.js';

test.serial('reduce refuses what it cannot shrink, and never overwrites the case', async (t) => {
  const p = project(t, {
    'good.c': returning(42),
    'bad.c': returning(4),
    'results/reduced.c': returning(3),
  });
  const reduce = (...args) => p.kit(['reduce', ...args, ...X64]);
  refused(t, await reduce('results/reduced.c'), /would overwrite the case.*--out/);
  refused(t, await reduce('good.c', '--time', 'soon'), /--time/);
  refused(t, await reduce('good.c', '--out', 'other'), /good passes on x64 O0/);
  refused(
    t,
    await reduce('bad.c'),
    /would overwrite results\/reduced\.c, which reduce did not write/,
  );
  t.is(p.read('results/reduced.c'), returning(3));
});

/** Expressions whose literals hold the characters that would mislead a plain search. */
const { expression } = fc.letrec((tie) => ({
  expression: fc.oneof(
    { maxDepth: 3 },
    fc.constantFrom('a', '1', '")"', "','", '"/* ("', '"//"'),
    fc.tuple(tie('expression'), tie('expression')).map(([a, b]) => `f(${a}, ${b})`),
    fc.tuple(tie('expression'), tie('expression')).map(([a, b]) => `(T){${a}, x[${b}]}`),
  ),
}));

test('a check becomes an if with the same operands, and the others stay', (t) => {
  fc.assert(
    fc.property(expression, expression, (a, b) => {
      const others = `KIT_CHECK(70, ${a}); // KIT_CHECK(7, 0)`;
      t.is(
        withPlainCheck(`KIT_CHECK_LE(7, ${a}, ${b}); KIT_CHECK(7, ${b}); ${others}`, 7, 'stop'),
        `if (!((${a}) <= (${b}))) stop; if (!(${b})) stop; ${others}`,
      );
    }),
    SEEDED,
  );
});

test('brackets and comments are told from the text of literals', (t) => {
  fc.assert(
    fc.property(expression, (code) => {
      t.true(hasPairedBrackets(`${code} /* ( */`));
      t.false(hasPairedBrackets(`(${code}]`));
      t.false(hasPairedBrackets(`{${code}`));
      t.is(withoutComments(`${code}/* " */${code}// '\n`), `${code} ${code} \n`);
    }),
    SEEDED,
  );
});

test("only calls of the source's own functions, whose values are used, are found", (t) => {
  fc.assert(
    fc.property(expression, (argument) => {
      const source = `int own(int); int own(int x) { if (x) { return other(x); } }
#define TWICE(x) { own(x) + \\
  own(x) }
int main(void) { own(1); return own(${argument}) /* own(2) */; }`;
      t.deepEqual(
        callsIn(source).map(({ start, end }) => source.slice(start, end)),
        [`own(${argument})`],
      );
    }),
    SEEDED,
  );
});
