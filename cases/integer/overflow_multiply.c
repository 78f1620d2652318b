/* __builtin_mul_overflow on both sides of the largest product. */
#include "../support/basics.h"

#define OVERFLOWS(type, a, b) \
  ({ \
    type result; \
    __builtin_mul_overflow(OPAQUE((type)(a)), OPAQUE((type)(b)), &result); \
  })

int test_main(void) {
  for (int a = INT8_MIN; a <= INT8_MAX; a++)
    for (int b = INT8_MIN; b <= INT8_MAX; b += 3)
      /* 8-bit products overflow just when the int product is out of range */
      KIT_CHECK_EQ(1, OVERFLOWS(s8, a, b), a * b < INT8_MIN || a * b > INT8_MAX);

  /* 46340 is the integer square root of 2^31 */
  KIT_CHECK(2, !OVERFLOWS(s32, 46340, 46340) && OVERFLOWS(s32, 46341, 46341));
  /* (2^16 - 1)(2^16 + 1) is the largest unsigned value */
  KIT_CHECK(3, !OVERFLOWS(u32, 0xffff, 0x10001) && OVERFLOWS(u32, 0x10000, 0x10000));
  /* 3037000499 is the integer square root of 2^63 */
  KIT_CHECK(4, !OVERFLOWS(s64, 3037000499, 3037000499) && OVERFLOWS(s64, 3037000500, 3037000500));
  /* -2^63 fits and +2^63 does not */
  KIT_CHECK(5, !OVERFLOWS(s64, INT32_MIN, 1LL << 32) && OVERFLOWS(s64, INT32_MIN, -(1LL << 32)));
  /* the most negative value survives 1 and not -1 */
  KIT_CHECK(6, !OVERFLOWS(s64, INT64_MIN, 1) && OVERFLOWS(s64, INT64_MIN, -1));
  /* an overflow that comes only from adding up the partial products */
  KIT_CHECK(7, !OVERFLOWS(u64, 0x5555555555555555, 3) && OVERFLOWS(u64, 0x5555555555555556, 3));

  u64 wrapped;
  /* an overflow whose partial products all lie above bit 63 */
  KIT_CHECK(8, __builtin_mul_overflow(OPAQUE(1ULL << 32), OPAQUE((1ULL << 32) + 5), &wrapped));
  /* the stored result is the product modulo 2^64 */
  KIT_CHECK_EQ(9, wrapped, 5ULL << 32);
  return KIT_PASS;
}
