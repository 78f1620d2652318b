/* What does not fit a _Float16 becomes an infinity or a zero with its sign, and a NaN stays one. */
#include "../support/half.h"

#ifdef HAS_HALF
int test_main(void) {
  /* the last integer that stays finite */
  KIT_CHECK_EQ(1, HALF_BITS(OPAQUE(65519.0f)), 0x7bff);
  /* the first that does not */
  KIT_CHECK_EQ(2, HALF_BITS(OPAQUE(65520.0f)), 0x7c00);
  /* the exponent of a NaN gives an infinity */
  KIT_CHECK_EQ(3, HALF_BITS(OPAQUE(-98304.0f)), 0xfc00);
  /* a far larger exponent does not wrap */
  KIT_CHECK_EQ(4, HALF_BITS(OPAQUE(1e300)), 0x7c00);
  /* nor does a shift by 32 bits or more */
  KIT_CHECK_EQ(5, HALF_BITS(OPAQUE(-0x1p-57f)), 0x8000);
  /* a subnormal double */
  KIT_CHECK_EQ(6, HALF_BITS(double_from(1)), 0);
  /* an infinity */
  KIT_CHECK_EQ(7, HALF_BITS(-infinity()), 0xfc00);
  /* a NaN whose payload lies wholly in the bits that are dropped */
  KIT_CHECK_GT(8, HALF_BITS(float_from(0x7f800001)) & 0x7fff, 0x7c00);
  return KIT_PASS;
}
#endif
