import test from 'ava';
import { project } from '../helpers/project.js';

const HEADERS = '#include <kit/check.h>\n#include <kit/string.h>\n';

test('a source replaces one routine, also for copies that the compiler makes', async (t) => {
  const { results } = await project(t, {
    'own.c': `${HEADERS}int calls;
      void *memcpy(void *to, const void *from, size_t size) { calls++; return memmove(to, from, size); }`,
    'a.c': `${HEADERS}extern int calls;
      struct { char bytes[5000]; } to, from = {"copied"};
      int test_main(void) {
        KIT_CHECK_EQ(1, calls, 0);
        to = from;
        KIT_CHECK_EQ(2, calls, 1);
        KIT_CHECK_STR(3, to.bytes, "copied");
        return KIT_PASS;
      }`,
  }).test(['a.c', '--sources', 'own.c', '--tuple', 'rv64,arm']);
  t.deepEqual(
    results.map((result) => result.status),
    ['pass', 'pass'],
  );
});

test('a check fails properly when the memory and helper routines are broken', async (t) => {
  const routines = `memcpy memmove memset memcmp __udivdi3 __umoddi3 __udivmoddi4 __ashldi3 __lshrdi3
    __aeabi_uidiv __aeabi_uidivmod __aeabi_uldivmod __aeabi_memcpy __eqtf2 __netf2 __extenddftf2`;
  const { results } = await project(t, {
    'broken.c': `int broken_is_linked = 1;
      ${routines.replaceAll(/\w+/g, 'void $&(void) { __builtin_trap(); }')}`,
    'a.c': `#include <kit/check.h>
      _Thread_local long double value = 2.5;
      extern int broken_is_linked;
      int test_main(void) {
        KIT_CHECK(3, broken_is_linked);
        KIT_CHECK_MEM(1, "abc", "abd", 2);
        KIT_CHECK_EQ(2, value, 12345678901234567890ull);
        return KIT_PASS;
      }`,
  }).test(['a.c', '--sources', 'broken.c', '--tuple', 'rv32,arm']);
  t.is(results.length, 2);
  for (const result of results) {
    t.like(result, { status: 'fail', exitCode: 2 });
    t.regex(result.stderr, /actual: +2\.5 .*\n +expected: 12345678901234567890 /);
  }
});
