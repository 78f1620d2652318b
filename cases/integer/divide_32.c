/* 32-bit division, which is a helper routine on 32-bit Arm. */
// kit[16bit-int]: skip needs a 32-bit int
#include "../support/long_division.h"

static const u32 edges[] = {1, 2, 3, 7, 0xffff, 0x10000, 0x7fffffff, 0x80000000, 0x80000001, ~0u};

static void divide(u32 dividend, u32 divisor) {
  struct division expected = long_division(dividend, divisor);
  /* the unsigned quotient agrees with long division */
  KIT_CHECK_EQ(1, OPAQUE(dividend) / divisor, (u32)expected.quotient);
  /* so does the remainder */
  KIT_CHECK_EQ(2, OPAQUE(dividend) % divisor, (u32)expected.remainder);
}

int test_main(void) {
  for (int i = 0; i < COUNT(edges); i++)
    for (int j = 0; j < COUNT(edges); j++) divide(edges[i], OPAQUE(edges[j]));
  for (int i = 0; i < 500; i++) divide(random64(), ((u32)random64() >> (i & 31)) | 1);

  /* a signed quotient is truncated toward zero (C17 6.5.5) */
  KIT_CHECK(3, OPAQUE(-7) / OPAQUE(2) == -3 && OPAQUE(7) / OPAQUE(-2) == -3);
  /* a remainder has the sign of the dividend */
  KIT_CHECK(4, OPAQUE(-7) % OPAQUE(2) == -1 && OPAQUE(7) % OPAQUE(-2) == 1);
  /* the most negative dividend, whose magnitude does not fit */
  KIT_CHECK_EQ(5, OPAQUE(INT32_MIN) / OPAQUE(-2), 1 << 30);
  /* the most negative divisor */
  KIT_CHECK_EQ(6, OPAQUE(INT32_MAX) % OPAQUE(INT32_MIN), INT32_MAX);
  return KIT_PASS;
}
