/* Floating values to 64-bit integers: __fixdfdi, __fixunssfdi and their kin on 32-bit targets. */
// kit[avr]: skip needs a 64-bit double
#include "../support/floats.h"

int test_main(void) {
  for (int power = 0; power < 64; power++) {
    double below_next = double_from((u64)(1023 + power) << 52 | 0xfffffffffffff);
    u64 whole = 0xfffffffffffff800 >> (63 - power);
    /* a significand of all ones keeps just its whole bits, at every exponent */
    KIT_CHECK_EQ(1, (u64)below_next, whole);
    /* likewise from a float */
    KIT_CHECK_EQ(2, (u64)float_from((u32)(127 + power) << 23 | 0x7fffff),
                 0xffffff0000000000 >> (63 - power));
    if (power == 63) break;
    /* a negative value is truncated toward zero */
    KIT_CHECK_EQ(3, (s64)OPAQUE(-below_next), -(s64)whole);
  }
  /* magnitudes below 1, down to a subnormal, give 0 */
  KIT_CHECK(4, (s64)OPAQUE(-0.99) == 0 && (u64)OPAQUE(-0.99) == 0 && (s64)double_from(1) == 0);
  /* the most negative value is in range */
  KIT_CHECK(5, (s64)OPAQUE(-0x1p63) == INT64_MIN && (s64)OPAQUE(-0x1p63f) == INT64_MIN);
  /* 2^63 is the first value that a signed conversion cannot give */
  KIT_CHECK(6, (u64)OPAQUE(0x1p63) == 1ULL << 63 && (u64)OPAQUE(0x1p63f) == 1ULL << 63);
  /* a low word with its top bit set */
  KIT_CHECK_EQ(7, (s64)OPAQUE(-0x1.80000001p32), -0x180000001);
  return KIT_PASS;
}
