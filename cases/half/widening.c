/* Every _Float16 is exact in float and double: __extendhfsf2, __gnu_h2f_ieee or an instruction. */
#include "../support/half.h"

#ifdef HAS_HALF
int test_main(void) {
  for (int bits = 0; bits < 0x7c00; bits += bits < 0x410 ? 1 : 37) {
    double exact = (double)half_units(bits) * 0x1p-24;
    /* subnormal and normal values */
    KIT_CHECK_EQ(1, float_bits(HALF_FROM(bits)), float_bits(exact));
    /* negative, to double */
    KIT_CHECK_EQ(2, double_bits(HALF_FROM(bits | 0x8000)), double_bits(-exact));
  }
  /* the largest finite value */
  KIT_CHECK_EQ(3, (float)HALF_FROM(0x7bff), 65504);
  /* an infinity */
  KIT_CHECK_EQ(4, float_bits(HALF_FROM(0xfc00)), 0xff800000);
  /* any NaN stays one */
  KIT_CHECK(5, has_nan_bits(HALF_FROM(0x7e00)) && has_nan_bits(HALF_FROM(0x7c01)));
  return KIT_PASS;
}
#endif
