/* Each way to spell a floating constant (C11 6.4.4.2). */
// kit[avr]: skip needs a 64-bit double
#include "../support/iso.h"

int test_main(void) {
  /* either side of the point may be empty */
  KIT_CHECK(1, .5 == hide_d(1) / 2 && 5. == hide(5));
  /* exponents */
  KIT_CHECK(2, 1e3 == hide(1000) && 25E-2 == hide_d(1) / 4 && 1.5e+1 == hide(15));
  /* a leading zero does not mean octal */
  KIT_CHECK_EQ(3, 010.0, 10);
  /* hexadecimal */
  KIT_CHECK(4, 0x1.8p1 == hide(3) && 0X.4P+2 == hide(1) && 0xep-1 == hide(7));
  /* an f is a digit before the exponent, and a suffix after it */
  KIT_CHECK_EQ(5, 0x1.fp4f, 31);
  /* suffixes */
  KIT_CHECK(6, HAS_TYPE(1., double) && HAS_TYPE(1.F, float) && HAS_TYPE(1.l, long double));
  /* a constant without one keeps the digits of a double */
  KIT_CHECK(7, hide_d(0.1) != hide_f(0.1f));
  /* all 53 bits of them */
  KIT_CHECK_EQ(8, 4503599627370497.0, 4503599627370497);
  return KIT_PASS;
}
