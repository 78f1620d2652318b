/* Zero has a sign, which rules out several tempting simplifications (C17 F.9.2). */
// kit[avr]: skip needs a 64-bit double
#include "../support/floats.h"

#define PLUS_ZERO 0u
#define MINUS_ZERO 0x8000000000000000u

int test_main(void) {
  double plus = double_from(PLUS_ZERO), minus = double_from(MINUS_ZERO);
  /* the two zeros compare equal */
  KIT_CHECK(1, plus == minus && !(minus < plus));
  /* x + 0 is not x */
  KIT_CHECK_EQ(2, double_bits(minus + 0.0), PLUS_ZERO);
  /* -x is not 0 - x */
  KIT_CHECK(3, double_bits(-plus) == MINUS_ZERO && double_bits(0.0 - plus) == PLUS_ZERO);
  /* x * 0 is not 0 */
  KIT_CHECK_EQ(4, double_bits(OPAQUE(-5.0) * 0.0), MINUS_ZERO);
  /* -(x - y) is not y - x */
  KIT_CHECK_EQ(5, double_bits(-(OPAQUE(2.0) - OPAQUE(2.0))), MINUS_ZERO);
  /* a value that equals zero cannot be replaced with the constant */
  KIT_CHECK_EQ(6, double_bits(minus == 0.0 ? minus : 1.0), MINUS_ZERO);
  /* division shows the sign */
  KIT_CHECK_EQ(7, double_bits(1.0 / minus), 0xfff0000000000000u);
  /* narrowing keeps it */
  KIT_CHECK_EQ(8, float_bits((float)minus), 0x80000000u);
  /* a trip through an integer loses it */
  KIT_CHECK_EQ(9, double_bits((double)(int)OPAQUE(-0.5)), PLUS_ZERO);
  /* negative zero is false */
  KIT_CHECK(10, !minus);
  return KIT_PASS;
}
