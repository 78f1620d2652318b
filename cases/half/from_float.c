/* A float is rounded to the nearest _Float16, ties to even: __truncsfhf2, __gnu_f2h_ieee. */
#include "../support/half.h"

#ifdef HAS_HALF
int test_main(void) {
  for (int bits = 0; bits < 0x7bff; bits += bits < 8 ? 1 : 31) {
    float tie = (float)(half_units(bits) + half_units(bits + 1)) * 0x1p-25f;
    /* a tie goes to the even neighbour */
    KIT_CHECK_EQ(1, HALF_BITS(OPAQUE(tie)), bits + (bits & 1));
    /* just under it goes down */
    KIT_CHECK_EQ(2, HALF_BITS(float_from(float_bits(tie) - 1)), bits);
    /* just over, away */
    KIT_CHECK_EQ(3, HALF_BITS(-float_from(float_bits(tie) + 1)), 0x8000 + bits + 1);
  }
  /* rounding carries into the exponent */
  KIT_CHECK_EQ(4, HALF_BITS(OPAQUE(0x1.ffep0f)), 0x4000);
  /* and out of the subnormal range */
  KIT_CHECK_EQ(5, HALF_BITS(OPAQUE(0x1.ffcp-15f)), 0x400);
  return KIT_PASS;
}
#endif
