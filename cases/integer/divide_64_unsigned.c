/* Unsigned 64-bit division: __udivdi3, __umoddi3 or __aeabi_uldivmod on 32-bit targets. */
#include "../support/long_division.h"

static const u64 edges[] = {
    1,
    2,
    10,
    0x7fffffff,
    0x80000000,
    0xffffffff,
    0x100000000,
    0x100000001,
    0x1ffffffff,
    0xffffffff00000000,
    INT64_MAX,
    0x8000000000000000,
    0x80000000ffffffff,
    UINT64_MAX - 1,
    UINT64_MAX,
};

static void divide(u64 dividend, u64 divisor) {
  struct division expected = long_division(dividend, divisor);
  /* the quotient agrees with long division */
  KIT_CHECK_EQ(1, OPAQUE(dividend) / divisor, (u64)expected.quotient);
  /* so does the remainder */
  KIT_CHECK_EQ(2, OPAQUE(dividend) % divisor, (u64)expected.remainder);
}

int test_main(void) {
  for (int i = 0; i < COUNT(edges); i++) {
    divide(0, OPAQUE(edges[i]));
    for (int j = 0; j < COUNT(edges); j++) divide(edges[i], OPAQUE(edges[j]));
  }
  for (int i = 0; i < 500; i++) {
    u64 dividend = random_length64();
    divide(dividend, random_length64() | 1u << (i & 3));
  }
  return KIT_PASS;
}
