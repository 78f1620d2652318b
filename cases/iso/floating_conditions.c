/* Floating values are compared and tested by value, not by their bits (C11 6.5.8, 6.8.4.1). */
#include "../support/iso.h"

int test_main(void) {
  double low = hide_d(-2), high = hide_d(-1), fraction = hide_d(0.25);
  /* negative values are in order */
  KIT_CHECK(1, low < high && low <= high && high > low && high >= low);
  /* equal ones are not less */
  KIT_CHECK(2, !(low < low) && low <= hide_d(-2) && low != high);
  /* a comparison gives an int */
  KIT_CHECK_EQ(3, hide_f(0.5f) > fraction, 1);
  /* a fraction is true */
  KIT_CHECK(4, (fraction ? 1 : 0) && !!fraction && (fraction || hide(0)));
  double minus_zero = hide_d(0) * high;
  /* zero is false with any sign */
  KIT_CHECK(5, minus_zero == 0 && !minus_zero && (minus_zero ? 0 : 1));
  int rounds = 0;
  for (float left = hide_f(1); left; left -= 0.25f) rounds++;
  /* a float can be the test of a loop */
  KIT_CHECK_EQ(6, rounds, 4);
  return KIT_PASS;
}
