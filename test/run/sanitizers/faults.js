/** Each has one kind of undefined behaviour, with the check that finds it and its message. */
export const FAULTS = {
  add: ['volatile int a = 2147483647; sink = a + 1;', 'signed-integer-overflow', /2147483647 \+ 1/],
  wide: [
    'volatile long long a = 1LL << 62; sink = a * -4;',
    'signed-integer-overflow',
    /4611686018427387904 \* -4/,
  ],
  divide: ['volatile int zero = 0; sink = 7 / zero;', 'integer-divide-by-zero', /7 \/ 0/],
  shift: ['volatile int count = 40; sink = 1 << count;', 'shift', /1 cannot be shifted by 40/],
  index: ['static int a[4]; volatile int i = -5; sink = a[i];', 'bounds', /no element -5/],
  null: ['int *volatile p = 0; sink = *p;', 'null', /load of 'int'/],
  misaligned: [
    'static _Alignas(8) char b[16]; int *volatile p = (int *)(b + 1); *p = 1;',
    'alignment',
    /store of 'int' at 1 past a multiple of 4/,
  ],
  bool: ['static char c = 7; _Bool *volatile p = (_Bool *)&c; sink = *p;', 'bool', /7 was loaded/],
  cast: ['volatile float f = 3e9f; sink = (int)f;', 'float-cast-overflow', /3000000000\.0/],
  array: ['volatile int n = -1; int a[n]; sink = a != 0;', 'vla-bound', /of -1 elements/],
  unreachable: ['volatile int on = 1; if (on) __builtin_unreachable();', 'unreachable', /reached/],
  pointer: [
    'char *volatile p = (char *)-1; volatile int n = 5; sink = p + n != 0;',
    'pointer-overflow',
    /became 0x4$/,
  ],
  builtin: ['volatile unsigned zero = 0; sink = __builtin_ctz(zero);', 'builtin', /ctz/],
};

/** The fault is on line 3, in `faulty`. Without a sanitizer, most of these pass. */
export const faultyCase = (body) => `static volatile long long sink;
__attribute__((noinline)) static void faulty(void) {
  ${body}
}
int test_main(void) { faulty(); return 42; }
`;

export const faultyCases = (names) =>
  Object.fromEntries(names.map((name) => [`cases/${name}.c`, faultyCase(FAULTS[name][0])]));

export function assertFound(t, result) {
  const [, check, message] = FAULTS[result.case.replace('cases/', '')];
  const where = `${result.case} on ${result.tuple}`;
  t.like(result, { status: 'fail', location: { file: result.file, line: 3 } }, where);
  t.regex(result.message, message, where);
  t.true(result.hint.endsWith(`-fno-sanitize=${check}`), where);
  const functions = result.threads[0]?.frames.map((frame) => frame.function);
  t.deepEqual(functions?.slice(0, 2), ['faulty', 'test_main'], where);
}
