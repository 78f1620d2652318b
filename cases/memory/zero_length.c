/* A length of zero is valid and does nothing (C17 7.24.1), even where a head is aligned first. */
#include "../support/bytes.h"

enum { SIZE = 48 };
static _Alignas(16) u8 source[SIZE], target[SIZE];

int test_main(void) {
  fill_pattern(source, SIZE);
  fill_bytes(target, GUARD, SIZE);
  for (size_t at = 16; at < 32; at++) {
    call_memcpy(target + at, source + at, 0);
    /* memcpy copies nothing */
    KIT_CHECK_EQ(1, value_run(target, GUARD, SIZE), SIZE);
    call_memset(target + at, 0, 0);
    /* memset sets nothing */
    KIT_CHECK_EQ(2, value_run(target, GUARD, SIZE), SIZE);
    call_memmove(source + at, source + at + 1, 0);
    call_memmove(source + at, source + at - 1, 0);
    /* memmove moves nothing, either way */
    KIT_CHECK_EQ(3, pattern_run(source, 0, SIZE), SIZE);
    /* memcmp finds no difference */
    KIT_CHECK_EQ(4, call_memcmp(source + at, target + at, 0), 0);
  }
  return KIT_PASS;
}
