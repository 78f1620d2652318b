/* Between _Float16 and integers of each width. */
#include "../support/half.h"

#ifdef HAS_HALF
int test_main(void) {
  /* a fraction is dropped */
  KIT_CHECK(1, (int)HALF_FROM(0x41ff) == 2 && (int)HALF_FROM(0xc1ff) == -2);
  /* the largest value does not fit a short */
  KIT_CHECK_EQ(2, (u16)HALF_FROM(0x7bff), 65504);
  /* a double word gets the sign in both words */
  KIT_CHECK_EQ(3, (sdword)HALF_FROM(0xfbff), -65504);
  /* a value under one */
  KIT_CHECK_EQ(4, (udword)HALF_FROM(0x3bff), 0);
  /* ties to even */
  KIT_CHECK(5, HALF_BITS(OPAQUE(2049)) == 0x6800 && HALF_BITS(OPAQUE(2051)) == 0x6802);
  /* a negative double word is rounded */
  KIT_CHECK_EQ(6, HALF_BITS(OPAQUE((sdword)-4099)), 0xec01);
  /* a large unsigned value overflows upwards */
  KIT_CHECK_EQ(7, HALF_BITS(OPAQUE(0x80000000u)), 0x7c00);
  /* the high word is not ignored */
  KIT_CHECK_EQ(8, HALF_BITS(OPAQUE(DWORD(1, 1))), 0x7c00);
  return KIT_PASS;
}
#endif
