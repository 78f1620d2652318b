/* The operators on float and double, with values that are exact in both (C11 6.5). */
#include "../support/iso.h"

int test_main(void) {
  double a = hide_d(7.5), b = hide_d(-2.5);
  float x = hide_f(0.75f), y = hide_f(4);
  /* sums and differences, in the right order */
  KIT_CHECK(1, a + b == 5 && a - b == 10 && b - a == -10);
  /* products and quotients */
  KIT_CHECK(2, a * b == -18.75 && a / b == -3);
  /* the same in float */
  KIT_CHECK(3, x + y == 4.75f && x - y == -3.25f && x * y == 3 && x / y == 0.1875f);
  /* negation */
  KIT_CHECK(4, -a == -7.5 && -x == -0.75f && -b == 2.5);
  /* mixed with each other and with an int */
  KIT_CHECK_EQ(5, x * a + hide(1), 6.625);
  a /= 2, x *= y, y -= b;
  /* compound assignments */
  KIT_CHECK(6, a == 3.75 && x == 3 && y == 6.5f);
  float rounded = hide_f(16777216) + hide_f(1);
  /* a float is rounded when it is stored */
  KIT_CHECK_EQ(7, hide_f(rounded), 16777216);
  return KIT_PASS;
}
