import test from 'ava';
import fc from 'fast-check';
import { SourceFile } from '../../../runner/diagnose/blame/excerpts.ts';
import { SEEDED } from '../../helpers/cases.js';

/** Gives the line numbers of the excerpt for each place that can end the case with `code`. */
const shown = (source, code) =>
  new SourceFile('a.c', source)
    .exitsWith('test_main', code)
    .map(({ lines }) => lines.map((one) => one.number));

const CASE = `static int helper(void) { return 3; }
int test_main(void) {
  /* sums wrap */
  unsigned sum = add();
  if (sum != 0) return 1;
  if (helper() < 0) return 30;

  // every slot is
  // filled
  for (int i = 0; i < 4; i++)
    if (!slot[i] ||
        other[i])
      return 2;

  /* return 3; is only prose here */
  if (broken()) {
    report("return 3;");
    return (0x3);
  }
  if (a) return 4;
  if (b) return 4;
  return c ? 42 : 5;
}`;

test('the line comes with its condition and its comment', (t) => {
  t.deepEqual(shown(CASE, 1), [[3, 5]]);
  t.deepEqual(shown(CASE, 2), [[8, 9, 10, 11, 12, 13]]);
  t.deepEqual(shown(CASE, 3), [[15, 16, 18]]);
  t.deepEqual(shown(CASE.replaceAll('\n', '\r\n'), 3), [[15, 16, 18]]);
});

test("an earlier check's comment is not borrowed", (t) => {
  t.deepEqual(shown(CASE, 30), [[6]]);
});

test('several lines are all listed, and none is invented', (t) => {
  t.deepEqual(
    shown(CASE, 4).map((lines) => lines.at(-1)),
    [20, 21],
  );
  t.is(shown(CASE, 5)[0].at(-1), 22);
  t.deepEqual(shown(CASE, 6), []);
});

test("a helper's line counts when the entry point passes a value on", (t) => {
  t.deepEqual(
    shown('int f(void) {\nif (x) return 7;\n}\n\nint test_main(void) { return f(); }', 7),
    [[2]],
  );
});

test('named codes, checking macros and exit calls lead to their line', (t) => {
  const source = `#define BAD_SUM 7
enum { FIRST = 8, SECOND };
#define EXPECT(ok, n) do { \\
  if (!(ok)) return (n); } while (0)
void give_up(void) { kit_exit(11); }
int test_main(void) {
  if (a) return BAD_SUM;
  if (b) return SECOND;
  EXPECT(f(7, 9), 10);
  return 42;
}`;
  t.deepEqual(
    [7, 9, 10, 11].map((code) => shown(source, code)),
    [[[7]], [[8]], [[9]], [[5]]],
  );
});

test('a check that spans lines is found from its first line or its last', (t) => {
  const file = new SourceFile(
    'a.c',
    'int f(void) {\n  /* why */\n  KIT_CHECK_EQ(1, a,\n    b);\n}',
  );
  for (const line of [3, 4])
    t.like(file.checkAt(line), { line: 3, lines: [{ number: 2 }, { number: 3 }, { number: 4 }] });
});

test('whatever the text, the lines shown are lines of the file', (t) => {
  const pieces = [
    'int test_main(void)',
    '{',
    '}',
    '(',
    ')',
    ';',
    '\n',
    ' return 1',
    'if ',
    '/*',
    '*/',
    '#define M(n) return n',
    'M(1)',
    'exit(1)',
    'enum ',
    ',',
  ];
  let linesShown = 0;
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...pieces), { maxLength: 40 }), (parts) => {
      const source = parts.join('');
      const lines = shown(source, 1).flat();
      linesShown += lines.length;
      t.true(lines.every((line) => line >= 1 && line <= source.split('\n').length));
    }),
    { ...SEEDED, numRuns: 2000 },
  );
  t.true(linesShown > 0);
});

/** Gives the blamed lines of a program whose lines are the arguments. */
const blamed = (code, ...lines) =>
  new SourceFile('a.c', lines.join('\n')).exitsWith('main', code).map(({ line }) => line);

const HELPER = 'static int helper(int x) { if (x) return 1; return 0; }';

test("a helper's return is not blamed for a count, or where its value is not passed on", (t) => {
  for (const body of [
    'int failures = 0; if (helper(0)) failures++; return failures;',
    'int failures = 0; failures += helper(0); return failures;',
    'helper(0); return RUN_ALL_TESTS();',
    'return helper(0) + other();',
    'return !helper(0);',
    'auto f = [&](int x) -> int { return 1; }; return count();',
    'struct Local { int f() { return 1; } }; return count();',
    '\n#if 0\nreturn 1;\n#endif\nreturn count();',
  ])
    t.deepEqual(blamed(1, HELPER, `int main(void) { ${body} }`), [], body);
});

test('a value is followed through variables, parameters, pointers and exit', (t) => {
  for (const body of [
    'int rc = helper(1); if (rc) return rc; return 0;',
    'int rc; if ((rc = helper(1)) != 0) return rc; return 0;',
    'exit(helper(1));',
    'int (*tests[])(int) = {helper}; return tests[0](1);',
    'return ready ? helper(1) : 0;',
  ])
    t.deepEqual(blamed(1, HELPER, `int main(void) { ${body} }`), [1], body);
  const fail = 'static int fail(int n) { puts("no"); return n; }';
  t.deepEqual(
    blamed(3, fail, 'int main(void) {', 'if (a) return fail(2);', 'return fail(3); }'),
    [4],
  );
  t.deepEqual(blamed(3, 'int main(void) { int rc = 0;', 'if (a) rc = 3;', 'return rc; }'), [2]);
});

test('a line is not the only suspect where a count could equal its number', (t) => {
  const lines = [
    'int main(void) { int bad = 0;',
    'if (!file) return 1;',
    'bad++;',
    'return bad; }',
  ];
  t.deepEqual(blamed(1, ...lines), [2, 4]);
});
