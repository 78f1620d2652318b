/* __builtin_popcount and __builtin_parity against a count of one bit at a time. */
// kit[16bit-int]: skip needs a 32-bit int
#include "../support/basics.h"

static int ones_in(u64 value) {
  int ones = 0;
  for (; value; value >>= 1) ones += OPAQUE(value) & 1;
  return ones;
}

static void count(u64 value) {
  /* 64 bits */
  KIT_CHECK_EQ(1, __builtin_popcountll(value), ones_in(value));
  /* 32 bits, whatever the upper half of the register holds */
  KIT_CHECK_EQ(2, __builtin_popcount((u32)value), ones_in((u32)value));
  /* the parity of 64 bits */
  KIT_CHECK_EQ(3, __builtin_parityll(value), ones_in(value) & 1);
  /* the parity of 32 bits; the x86 flag covers only 8 */
  KIT_CHECK_EQ(4, __builtin_parity((u32)value), ones_in((u32)value) & 1);
}

int test_main(void) {
  count(OPAQUE(0));
  for (int position = 0; position < 64; position++) {
    count(OPAQUE(1ULL << position));
    count(OPAQUE(UINT64_MAX << position));
    count(random64());
  }
  return KIT_PASS;
}
