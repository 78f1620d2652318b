/* The overflow builtins work on exact values, with no conversion of the operands first. */
#include "../support/basics.h"

int test_main(void) {
  u8 byte;
  s32 small;
  u32 unsigned_small;
  s64 large;
  u64 unsigned_large;
  /* a negative operand is fine where the unsigned sum is in range */
  KIT_CHECK(1, !__builtin_add_overflow(OPAQUE(-1), OPAQUE(1u), &unsigned_small));
  /* a negative sum does not fit an unsigned result, however wide */
  KIT_CHECK(2, __builtin_add_overflow(OPAQUE(-2), OPAQUE(1u), &unsigned_large));
  /* and is stored modulo 2^64 */
  KIT_CHECK_EQ(3, unsigned_large, UINT64_MAX);
  /* unsigned operands can have a negative difference */
  KIT_CHECK(4, !__builtin_sub_overflow(OPAQUE(0u), OPAQUE(0x80000000u), &small));
  /* which is exact */
  KIT_CHECK_EQ(5, small, INT32_MIN);
  /* a wider result holds what the operands' type cannot */
  KIT_CHECK(6, !__builtin_mul_overflow(OPAQUE(INT32_MIN), OPAQUE(INT32_MIN), &large));
  /* exactly */
  KIT_CHECK_EQ(7, large, 1LL << 62);
  /* a narrower result overflows where the operands' type would not */
  KIT_CHECK(8, __builtin_add_overflow(OPAQUE(200), OPAQUE(57), &byte) && byte == 1);
  /* the two ends of the 64-bit ranges, which together need 65 bits */
  KIT_CHECK(9, !__builtin_add_overflow(OPAQUE(UINT64_MAX), OPAQUE(INT64_MIN), &large));
  /* add up to the largest signed value */
  KIT_CHECK_EQ(10, large, INT64_MAX);
  return KIT_PASS;
}
