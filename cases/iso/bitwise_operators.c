/* &, | and ^ at each width, and between widths (C11 6.5.10 to 6.5.12). */
// kit[16bit-int]: skip needs a 32-bit int
#include "../support/iso.h"

int test_main(void) {
  unsigned a = hide_u(0xff00f0cc), b = hide_u(0x0ff0ccaa);
  /* and */
  KIT_CHECK_EQ(1, a & b, 0x0f00c088);
  /* or */
  KIT_CHECK_EQ(2, a | b, 0xfff0fcee);
  /* exclusive or */
  KIT_CHECK_EQ(3, a ^ b, 0xf0f03c66);
  unsigned long long wide = hide_ull(0x123456789abcdef7);
  /* a negative int mask keeps the high word */
  KIT_CHECK_EQ(4, wide & ~7, 0x123456789abcdef0);
  /* an unsigned one clears it */
  KIT_CHECK_EQ(5, wide & ~7u, 0x9abcdef0);
  /* a constant with bit 31 set is not sign-extended */
  KIT_CHECK_EQ(6, wide | 0x80000000, 0x123456789abcdef7);
  /* a constant needs all of its 64 bits */
  KIT_CHECK_EQ(7, wide ^ 0xffffffff00000000, 0xedcba9879abcdef7);
  return KIT_PASS;
}
