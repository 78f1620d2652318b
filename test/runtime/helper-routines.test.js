import test from 'ava';
import fc from 'fast-check';
import { project } from '../helpers/project.js';

const magnitude = (value) => (value < 0n ? -value : value);
const lengthOf = (value) => (value === 0n ? 0 : value.toString(2).length);

/**
 * Converts a BigInt to the nearest float, rounding only once. The low bits are first folded into
 * one sticky bit, so that Number() is exact.
 */
function toFloat(value) {
  const extra = BigInt(Math.max(0, lengthOf(magnitude(value)) - 50));
  const sticky = magnitude(value) % (1n << extra) === 0n ? 0n : 1n;
  return (
    Math.sign(Number(value)) * Math.fround(Number(((magnitude(value) >> extra) | sticky) << extra))
  );
}

/** Writes a case that checks the runtime's helper routines against answers from BigInt. */
function caseFor(bits, mode, type) {
  const unsigned = (value) => BigInt.asUintN(bits, value);
  const signed = (value) => BigInt.asIntN(bits, value);
  const u = (value) =>
    `((U)${unsigned(value) >> 64n}ull << 32 << 32 | ${BigInt.asUintN(64, value)}ull)`;
  const s = (value) => `(S)${u(value)}`;
  const real = (value) => (value === Infinity ? '__builtin_inf()' : value.toExponential());

  const anyWidth = fc.tuple(
    fc.bigInt(0n, unsigned(-1n)),
    fc.nat(bits - 1),
    fc.constantFrom(1n, -1n),
  );
  const power = fc.tuple(fc.nat(bits - 1), fc.constantFrom(0, 1, 24, 53), fc.bigInt(-1n, 1n));
  const operand = fc
    .oneof(
      anyWidth.map(([value, shift, sign]) => sign * (value >> BigInt(shift))),
      // These are powers of two, and values just above them where rounding to float or double ties.
      power.map(([top, gap, nudge]) => ((1n << BigInt(top)) | (1n << BigInt(top - gap))) + nudge),
    )
    .map(unsigned)
    .filter((value) => value !== 0n);

  const samples = fc.sample(fc.tuple(operand, operand, fc.nat(bits - 1)), { seed: 1, numRuns: 50 });
  const checks = samples.flatMap(([a, b, count]) => {
    const [x, y, n] = [signed(a), signed(b), BigInt(count)];
    const half = Number(x) / 2;
    return [
      [`(a = ${u(a)}, b = ${u(b)}, a / b)`, u(a / b)],
      ['a % b', u(a % b)],
      ['(S)a / (S)b', s(x / y)],
      ['(S)a % (S)b', s(x % y)],
      [`__mulo${mode}4(a, b, &overflow)`, s(x * y)],
      ['overflow', Number(signed(x * y) !== x * y)],
      [`__ashl${mode}3(a, ${count})`, s(a << n)],
      [`__lshr${mode}3(a, ${count})`, s(a >> n)],
      [`__ashr${mode}3(a, ${count})`, s(x >> n)],
      [`__clz${mode}2(a)`, bits - lengthOf(a)],
      [`__ctz${mode}2(a)`, lengthOf(a & -a) - 1],
      [`__popcount${mode}2(a)`, a.toString(2).replaceAll('0', '').length],
      ['(double)a', real(Number(a))],
      ['(double)(S)a', real(Number(x))],
      ['(float)a', real(toFloat(a))],
      ['(float)(S)a', real(toFloat(x))],
      [`(S)(d = ${real(half)})`, s(BigInt(Math.trunc(half)))],
      [
        `(U)(float)(d = ${real(Math.abs(half))})`,
        u(BigInt(Math.trunc(Math.fround(Math.abs(half))))),
      ],
    ];
  });
  return `#include <kit/check.h>
typedef ${type} S;
typedef unsigned ${type} U;
S __mulo${mode}4(S, S, int *), __ashl${mode}3(S, int), __lshr${mode}3(S, int), __ashr${mode}3(S, int);
int __clz${mode}2(U), __ctz${mode}2(U), __popcount${mode}2(U), overflow;
volatile U a, b;
volatile double d;
int test_main(void) {
${checks.map(([actual, expected]) => `  KIT_CHECK_EQ(1, ${actual}, ${expected});`).join('\n')}
  return KIT_PASS;
}
`;
}

for (const [tuple, ...width] of [
  ['rv32', 64, 'di', 'long long'],
  ['aa64be', 128, 'ti', '__int128'],
]) {
  test(`the helper routines of ${tuple} agree with BigInt`, async (t) => {
    const { result } = await project(t, { 'a.c': caseFor(...width) }).test([
      'a.c',
      '--tuple',
      tuple,
    ]);
    t.is(result.status, 'pass', result.stderr ?? result.diagnostics);
  });
}
