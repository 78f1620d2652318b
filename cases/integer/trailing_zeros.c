/* Counts of trailing bits, with the lowest set bit in every position. */
// kit[16bit-int]: skip needs a 32-bit int
#include "../support/basics.h"

int test_main(void) {
  for (int position = 0; position < 64; position++) {
    u64 bit = OPAQUE(1ULL << position), filled = OPAQUE(-bit);
    /* a lone bit, in 64 */
    KIT_CHECK_EQ(1, __builtin_ctzll(bit), position);
    /* bits above the lowest make no difference */
    KIT_CHECK_EQ(2, __builtin_ctzll(filled), position);
    /* ffs counts from one */
    KIT_CHECK_EQ(3, __builtin_ffsll(filled), position + 1);
    /* a 32-bit ffs ignores the upper half of a 64-bit register */
    KIT_CHECK_EQ(4, __builtin_ffs((s32)filled), position < 32 ? position + 1 : 0);
    if (position >= 32) continue;
    /* a 32-bit count */
    KIT_CHECK_EQ(5, __builtin_ctz((u32)filled), position);
  }
  /* ffs, unlike ctz, is defined for zero */
  KIT_CHECK_EQ(6, __builtin_ffsll(OPAQUE(0LL)), 0);
  return KIT_PASS;
}
