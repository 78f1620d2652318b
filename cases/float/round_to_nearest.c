/* The four operations round to nearest, and ties to even (IEEE 754 4.3). */
// kit[avr]: skip needs a 64-bit double
#include "../support/floats.h"

int test_main(void) {
  double one = OPAQUE(1.0), half_ulp = OPAQUE(0x1p-53);
  /* a tie goes down to an even significand */
  KIT_CHECK_EQ(1, double_bits(one + half_ulp), 0x3ff0000000000000u);
  /* and up to one */
  KIT_CHECK_EQ(2, double_bits(OPAQUE(0x1.0000000000001p0) + half_ulp), 0x3ff0000000000002u);
  /* just over a tie goes up */
  KIT_CHECK_EQ(3, double_bits(one + OPAQUE(0x1.01p-53)), 0x3ff0000000000001u);
  /* a negative result rounds the same way */
  KIT_CHECK_EQ(4, double_bits(-one - OPAQUE(0x1.01p-53)), 0xbff0000000000001u);
  /* 1/3 is 0x1.555... and rounds down in a double */
  KIT_CHECK_EQ(5, double_bits(one / OPAQUE(3.0)), 0x3fd5555555555555u);
  /* and up in a float */
  KIT_CHECK_EQ(6, float_bits(OPAQUE(1.0f) / OPAQUE(3.0f)), 0x3eaaaaabu);
  /* 4097^2 = 2^24 + 2^13 + 1 is a tie in a float */
  KIT_CHECK_EQ(7, (s32)OPAQUE(OPAQUE(4097.0f) * OPAQUE(4097.0f)), 16785408);
  /* rounding can carry into the exponent */
  KIT_CHECK_EQ(8, float_bits(OPAQUE(0x1.fffffep0f) + OPAQUE(0x1p-24f)), 0x40000000u);
  return KIT_PASS;
}
