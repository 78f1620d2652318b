import test from 'ava';
import fc from 'fast-check';
import { project } from '../helpers/project.js';
import { CLANGS } from '../helpers/tools.js';

/** Each format's precision, and the exponents of its least normal and its largest number. */
const FORMATS = [
  [11, -14, 15],
  [24, -126, 127],
  [53, -1022, 1023],
];

/** A long double constant on or beside a tie of a narrower format, often at the end of its range. */
const constant = fc.constantFrom(...FORMATS).chain(([precision, least, largest]) =>
  fc
    .tuple(
      fc.constantFrom('', '-'),
      fc.oneof(
        fc.integer({ min: least - precision - 1, max: least }),
        fc.constant(largest),
        fc.nat(9),
      ),
      fc.oneof(fc.bigInt(0n, 2n ** 112n - 1n), fc.constantFrom(0n, 2n ** 112n - 1n)),
      fc.constantFrom(0n, 1n, 1n << 60n, -1n, -1n << 60n),
    )
    .map(([sign, exponent, fraction, nudge]) => {
      const dropped = BigInt(113 - precision + Math.min(precision, Math.max(0, least - exponent)));
      const tie = ((((1n << 112n) | fraction) >> dropped) << dropped) | (1n << (dropped - 1n));
      return `${sign}0x${(tie + nudge).toString(16)}p${exponent - 112}L`;
    }),
);

const CONSTANTS = [
  ...fc.sample(constant, { seed: 1, numRuns: 300 }),
  ...'0.0L -0.0L __builtin_infl() -__builtin_infl() __builtin_nanl("") 0x1p-1000L'.split(' '),
];

const TYPES = ['_Float16', 'float', 'double', 'long double'];

/** Compares each conversion at run time with the one that the compiler folds in its own arithmetic. */
const comparison = ([from, to], index) => `{
#define X(value) {(${from})value, (${to})(${from})value},
  static const volatile struct { ${from} given; ${to} folded; } rows[] = {CONSTANTS};
#undef X
  for (unsigned i = 0; i < sizeof rows / sizeof *rows; i++) {
    ${to} converted = rows[i].given;
    KIT_CHECK_MEM(${index + 1}, &converted, &rows[i].folded, sizeof converted);
  }
}`;

const PAIRS = TYPES.flatMap((from) => TYPES.map((to) => [from, to]));

const caseFor = (constants) => `// kit: cflags -w
#include <kit/check.h>
#define CONSTANTS ${constants.map((value) => `X(${value})`).join(' ')}
#ifdef __SIZEOF_INT128__
volatile __int128 whole;
#else
volatile long long whole;
#endif
volatile _Float16 half;
int test_main(void) {
${PAIRS.map(comparison).join('\n')}
  whole = -2051, half = whole, whole = half;
  KIT_CHECK_EQ(20, whole, -2052);
  return KIT_PASS;
}
int main(void) { return test_main() - KIT_PASS; }
`;

for (const [args, constants = CONSTANTS] of [
  [['--tuple=rv64,rv32,arm,aa64be']],
  [['--tuple=rv64', '--hosted']],
  // clang 14 folds some subnormal doubles to a half that is not zero.
  [['--tuple=rv32', `--cc=${CLANGS[0]}`], CONSTANTS.filter((value) => !/p-\d{4}/.test(value))],
  [['--tuple=rv32,la64,s390x', `--cc=${CLANGS.at(-1)}`]],
]) {
  test.serial(`floating conversions link and round correctly: ${args.join(' ')}`, async (t) => {
    const { results, all } = await project(t, { 'a.c': caseFor(constants) }).test(['a.c', ...args]);
    t.deepEqual([...new Set(results.map(({ status }) => status))], ['pass'], all);
  });
}
