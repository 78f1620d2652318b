import test from 'ava';
import fc from 'fast-check';
import { planOf } from '../../runner/binary/coverage/lines.ts';
import { readMapping, termEvaluator } from '../../runner/binary/coverage/regions.ts';
import { FormatError } from '../../runner/binary/cursor.ts';
import { percentOf } from '../../runner/model/coverage.ts';
import { functionBodiesIn } from '../../runner/model/text/c-bodies.ts';
import { readTallies } from '../../runner/platforms/tallies.ts';
import { lcovText } from '../../runner/report/coverage/lcov.ts';
import { SEEDED } from '../helpers/cases.js';

const linesOf = (source) => functionBodiesIn(source).map((body) => body.map(({ line }) => line));

test('function bodies are found in every style, and other braces are not', (t) => {
  const others = [
    'struct s {\nint a;\n};',
    'struct __attribute__((packed)) {\nint a;\n} s;',
    'int table[] = {\n1,\n};',
    'int *p = (int[]){\n1,\n};',
    'enum e {\nA\n};',
    '#define F() { \\\nx; }',
    '/* int f(void) {\n} */',
    'extern "C" {\nint f(void);\n}',
  ];
  const functions = [
    'int f(void) {\nreturn "}"[0];\n}',
    'int f(a) int a; {\nif (a) { a = 1; }\n}',
    'int C::f() const {\nreturn 1;\n}',
    'bool operator==(A a, A b) {\nreturn 1;\n}',
    'auto f() -> std::pair<A> {\nreturn {};\n}',
  ];
  const part = fc.constantFrom(...others, ...functions);
  fc.assert(
    fc.property(fc.array(part), fc.constantFrom('\n', '\r\n'), (parts, ending) => {
      const expected = parts.flatMap((text, at) => {
        const first = ['', ...parts.slice(0, at)].join('\n').split('\n').length;
        return functions.includes(text) ? [[first, first + 1, first + 2]] : [];
      });
      t.deepEqual(linesOf(parts.join('\n').replaceAll('\n', ending)), expected);
    }),
    SEEDED,
  );
});

test('a brace that both sides of an #if open is counted once', (t) => {
  const source = 'void f(void) {\n#if A\nif (a) {\n#else\nif (b) {\n#endif\n}\n}\nint after;\n';
  t.deepEqual(
    functionBodiesIn(source)
      .flat()
      .map(({ line, isConditional }) => `${line} ${isConditional}`),
    ['1 false', '3 true', '5 true', '7 false', '8 false'],
  );
});

test('any bytes give a mapping or a format error', (t) => {
  let plans = 0;
  const bytes = fc.array(fc.integer({ min: 0, max: 12 }), {
    minLength: 20,
    size: 'max',
    maxLength: 90,
  });
  fc.assert(
    fc.property(bytes, (numbers) => {
      try {
        const mapping = readMapping(Uint8Array.from([1, 0, numbers[0] % 3, ...numbers]));
        const evaluate = termEvaluator(mapping.operands, [5, 3]);
        for (const { count } of mapping.regions) evaluate(count);
        if (planOf(mapping, ['a.c'])) plans++;
      } catch (error) {
        if (!(error instanceof FormatError)) throw error;
      }
    }),
    SEEDED,
  );
  t.true(plans > 20, `${plans}`);
});

test('a tally counts only if every process that began to add has ended', (t) => {
  const tally = (...numbers) => Buffer.from(BigUint64Array.from(numbers, BigInt).buffer);
  const read = (...parts) => readTallies(Buffer.concat([Buffer.from('tallies\0'), ...parts]));
  t.deepEqual(read(tally(1, 1, 7), tally(2, 1, 9)), { own: tally(7), forks: undefined });
  t.deepEqual(read(tally(0, 0, 0), tally(2, 2, 9)), { own: undefined, forks: tally(9) });
  t.deepEqual(readTallies(Buffer.alloc(56, 'x')), {});
});

test("no file's or function's name can add a record to a tracefile", (t) => {
  const name = fc.string({ unit: fc.constantFrom('\n', '\r', 'DA:9,9', 'é', ' ', '\0') });
  fc.assert(
    fc.property(name, name, (path, inner) => {
      const counts = { lines: { 1: 0 }, functions: { [`1:1 ${inner}`]: 0 }, branches: {} };
      const text = [...lcovText({ files: [{ path, byTuple: { arm: counts } }] })].join('');
      t.deepEqual(text.match(/^DA:.*/gm), ['DA:1,0']);
    }),
    SEEDED,
  );
});

test('only a whole share reads as 100%', (t) => {
  t.deepEqual(
    [99_999, 100_000].map((ran) => percentOf({ ran, total: 100_000 })),
    ['99.9%', '100.0%'],
  );
});

test('a line that never ran has taken no branch', (t) => {
  const counts = (ran) => ({
    lines: { 4: ran },
    functions: {},
    branches: { '4 3#0/0': ran, '4 3#0/1': 5 },
  });
  const coverage = { files: [{ path: 'a.c', byTuple: { arm: counts(0), x64: counts(1) } }] };
  const branchesOn = (tuple) => [...lcovText(coverage, tuple)].join('').match(/^BR[DH].*/gm);
  t.deepEqual(branchesOn('arm'), ['BRDA:4,0,0,-', 'BRDA:4,0,1,-', 'BRH:0']);
  t.deepEqual(branchesOn(undefined), ['BRDA:4,0,0,1', 'BRDA:4,0,1,10', 'BRH:2']);
});
