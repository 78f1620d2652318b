/* The helper routines that GCC calls to count bits, called by name: clang expands its own. */
// kit[16bit-int]: skip needs a 32-bit int
#include "../support/basics.h"

int __clzdi2(u64 value);
int __ctzdi2(u64 value);
int __popcountdi2(u64 value);
int __paritydi2(u64 value);

int test_main(void) {
  for (int position = 0; position < 64; position++) {
    u64 bit = 1ULL << position, and_below = bit | (bit - 1), and_above = -bit;
    /* leading zeros */
    KIT_CHECK(1, __clzdi2(bit) == 63 - position && __clzdi2(and_below) == 63 - position);
    /* trailing zeros */
    KIT_CHECK(2, __ctzdi2(bit) == position && __ctzdi2(and_above) == position);
    /* set bits, up to all 64 */
    KIT_CHECK_EQ(3, __popcountdi2(and_below), position + 1);
    /* set bits, from the other end */
    KIT_CHECK_EQ(4, __popcountdi2(and_above), 64 - position);
    /* parity */
    KIT_CHECK(5, __paritydi2(bit) == 1 && __paritydi2(and_above) == (position & 1));
  }
  return KIT_PASS;
}
