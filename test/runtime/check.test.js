import test from 'ava';
import fc from 'fast-check';
import { project } from '../helpers/project.js';

/**
 * Writes a hosted case that runs each statement in a fork, and prints the fork's exit status after
 * its output.
 */
const inForks = (statements) => `// kit: hosted
#include <kit/check.h>
#include <math.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>
#define FORK(...) if (!fork()) { __VA_ARGS__; _exit(0); } \\
  wait(&status); fprintf(stderr, "status %d;\\n", WEXITSTATUS(status));
int main(void) {
  int status;
${statements.map((statement) => `  FORK(${statement})`).join('\n')}
  return 1;
}
`;

/**
 * Gives, for each tuple, the lines that each failed check printed after its first line. A check
 * that passed gives null.
 */
async function detailsOf(t, statements, tuples) {
  const { results } = await project(t, { 'a.c': inForks(statements) }).test([
    'a.c',
    '--tuple',
    tuples,
  ]);
  return results.map(({ tuple, stderr, diagnostics }) => {
    t.truthy(stderr, diagnostics);
    const details = [...stderr.matchAll(/(.*?)status (\d+);\n/gs)].map(([, text, status]) =>
      status === '0' ? null : text.trimEnd().split('\n  ').slice(1),
    );
    return { tuple, details };
  });
}

const shows = (actual, expected, ...rest) => [
  `actual:   ${actual}`,
  `expected: ${expected}`,
  ...rest,
];

test('a failed check gives its place, its text, both values and its number', async (t) => {
  const { result } = await project(t, {
    'a.c': `#include <kit/check.h>
static int calls;
static void helper(void) {
  KIT_CHECK_EQ(7, ++calls + 9, KIT_PASS);
}
int test_main(void) { helper(); return KIT_PASS; }
`,
  }).test(['a.c', '--tuple', 'rv64']);
  t.like(result, { status: 'fail', exitCode: 7, location: { line: 4 } });
  t.is(
    result.stderr,
    'a.c:4: check 7 failed: ++calls + 9 == KIT_PASS\n  actual:   10 (0xa)\n  expected: 42 (0x2a)\n',
  );
});

test('values are compared exactly and shown in full, in either width and byte order', async (t) => {
  const rows = [
    ['KIT_CHECK(1, 2 < 1)', []],
    ['KIT_CHECK_EQ(1, -1, 0xffffffffu)', shows('-1', '4294967295 (0xffffffff)')],
    ['KIT_CHECK_LT(1, -1, 0ull)', null],
    ['KIT_CHECK_EQ(1, -1ll, -1ull)', shows('-1', '18446744073709551615 (0xffffffffffffffff)')],
    [
      'KIT_CHECK_GE(1, -0x7fffffffffffffffll - 1, 0)',
      shows('-9223372036854775808 (-0x8000000000000000)', '>= 0'),
    ],
    ['KIT_CHECK_NE(1, 3, 3.0f)', shows('3', '!= 3.0 (0x1.8p1)')],
    [
      'KIT_CHECK_LE(1, 0.1f, 0.1)',
      shows('0.100000001 (0x1.99999ap-4)', '<= 0.10000000000000001 (0x1.999999999999ap-4)'),
    ],
    [
      'KIT_CHECK_GT(1, 0x1p-1074, 1e100)',
      shows('4.9406564584124654e-324 (0x1p-1074)', '> 1.0e100 (0x1.249ad2594c37dp332)'),
    ],
    ['KIT_CHECK_LT(1, -0.0, 0)', shows('-0.0', '< 0')],
    ['KIT_CHECK_EQ(1, NAN, NAN)', shows('nan', 'nan')],
    ['KIT_CHECK_NE(1, NAN, NAN)', null],
    ['KIT_CHECK_EQ(1, -INFINITY, -1200.5L)', shows('-inf', '-1200.5 (-0x1.2c2p10)')],
    [
      'KIT_CHECK_EQ(1, (1ll << 53) + 1, 0x1p53)',
      shows('9007199254740993 (0x20000000000001)', '9007199254740992.0 (0x1p53)'),
    ],
    ['KIT_CHECK_EQ(1, 0x1p62L - 1, (1ll << 62) - 1)', null],
    ['KIT_CHECK_EQ(1, (char *)0xfffffff0, 0)', shows('0xfffffff0', '0')],
    ['struct { int bits : 3; } s = {-2}; KIT_CHECK_EQ(1, s.bits, (_Bool)5)', shows('-2', '1')],
    ['KIT_CHECK_MEM(1, "abc", "abd", 2)', null],
    [
      'KIT_CHECK_MEM(1, "a\\0\\x80", "a\\0\\1", 3)',
      shows('61 00 [80]', '61 00 [01]', 'first difference at byte 2'),
    ],
    [
      'KIT_CHECK_STR(1, "a\\n\\033\\"", "a")',
      shows(String.raw`"a\n\x1b\""`, '"a"', 'first difference at byte 1'),
    ],
    ['KIT_CHECK_STR(1, 0, "")', shows('null', '""')],
  ];
  const expected = rows.map((row) => row[1]);
  const results = await detailsOf(
    t,
    rows.map((row) => row[0]),
    'x86,ppc64le,s390x',
  );
  t.is(results.length, 3);
  for (const { tuple, details } of results) t.deepEqual(details, expected, tuple);
});

test('128-bit integers and doubles are ordered and shown as JavaScript has them', async (t) => {
  const integer = fc.bigInt(-(2n ** 127n), 2n ** 127n - 1n);
  const operand = fc.oneof(integer, fc.double({ noNaN: true, noDefaultInfinity: true }));
  const neighbours = integer.map((value) => [value, Number(value)]);
  const pairs = fc.sample(fc.oneof(fc.tuple(operand, operand), neighbours), {
    seed: 1,
    numRuns: 60,
  });
  const literal = (value) =>
    typeof value === 'bigint'
      ? `(__int128)((__uint128_t)${BigInt.asUintN(64, value >> 64n)}ull << 64 | ${BigInt.asUintN(64, value)}ull)`
      : value.toExponential();

  const statements = pairs.map(([a, b]) => `KIT_CHECK_LT(1, ${literal(a)}, ${literal(b)})`);
  const [{ details }] = await detailsOf(t, statements, 'x64');
  const readBack = (line, like) =>
    (typeof like === 'bigint' ? BigInt : Number)(/-?\d\S*/.exec(line)[0]);
  t.deepEqual(
    details.map((lines, i) => lines && lines.map((line, side) => readBack(line, pairs[i][side]))),
    pairs.map(([a, b]) => (a < b ? null : [a, b])),
  );
});

test('a check numbered like a pass fails, and a type that it cannot read does not build', async (t) => {
  const { results } = await project(t, {
    'cases/a.c': '#include <kit/check.h>\nint test_main(void) { KIT_CHECK(42, 0); return 42; }',
    'cases/b.c': '// kit: hosted\n#include <kit/check.h>\nint main(void) { KIT_CHECK(0, 0); }',
    'cases/c.c':
      '#include <kit/check.h>\nint test_main(void) { KIT_CHECK_EQ(1, 1.0i, 0); return 42; }',
  }).test(['--tuple', 'x64']);
  const statuses = Object.fromEntries(results.map((result) => [result.case, result.status]));
  t.deepEqual(statuses, { 'cases/a': 'fail', 'cases/b': 'fail', 'cases/c': 'build-error' });
  t.is(results[2].message, 'array size is negative');
});
