/* Counts of leading bits, with the highest set bit in every position. */
// kit[16bit-int]: skip needs a 32-bit int
#include "../support/basics.h"

int test_main(void) {
  for (int position = 0; position < 64; position++) {
    u64 bit = OPAQUE(1ULL << position), filled = OPAQUE(bit | (bit - 1));
    /* a lone bit, in 64 */
    KIT_CHECK_EQ(1, __builtin_clzll(bit), 63 - position);
    /* bits below the highest make no difference */
    KIT_CHECK_EQ(2, __builtin_clzll(filled), 63 - position);
    /* redundant sign bits, of a positive value and of its complement */
    KIT_CHECK(3, __builtin_clrsbll(filled >> 1) == 63 - position &&
                     __builtin_clrsbll(~(filled >> 1)) == 63 - position);
    if (position >= 32) continue;
    /* a 32-bit count ignores the upper half of a 64-bit register */
    KIT_CHECK_EQ(4, __builtin_clz((u32)OPAQUE(bit | 0xdead00000000)), 31 - position);
    /* leading ones, which MIPS and LoongArch count in one instruction */
    KIT_CHECK_EQ(5, __builtin_clz(~OPAQUE(~(u32)filled)), 31 - position);
  }
  u32 zero = OPAQUE(0);
  /* a guard for zero survives being merged into the instruction */
  KIT_CHECK_EQ(6, zero ? __builtin_clz(zero) : 32, 32);
  return KIT_PASS;
}
