/* Overflow, arithmetic on infinities, and the operations that give a NaN (IEEE 754 6, 7). */
// kit[avr]: skip needs a 64-bit double
#include "../support/floats.h"

int test_main(void) {
  double inf = infinity(), largest = OPAQUE(DBL_MAX);
  /* overflow gives an infinity of the right sign */
  KIT_CHECK_EQ(1, double_bits(largest * -2), 0xfff0000000000000u);
  /* less than half a unit above the largest value is not an overflow */
  KIT_CHECK_EQ(2, double_bits(largest + 0x1p969), 0x7fefffffffffffffu);
  /* exactly half a unit is */
  KIT_CHECK_EQ(3, double_bits(largest + 0x1p970), 0x7ff0000000000000u);
  /* infinities are ordered */
  KIT_CHECK(4, inf > largest && -inf < -largest && inf == infinity());
  /* a finite value over an infinity is a signed zero */
  KIT_CHECK_EQ(5, double_bits(-largest / inf), 0x8000000000000000u);
  /* x - x is not always 0 */
  KIT_CHECK(6, has_nan_bits(inf - inf));
  /* nor is x * 0 */
  KIT_CHECK(7, has_nan_bits(inf * 0.0));
  /* x / x is not always 1 */
  KIT_CHECK(8, has_nan_bits(inf / inf));
  /* a NaN goes through every later operation */
  KIT_CHECK(9, has_nan_bits((float)(quiet_nan() * 0.0 + inf)));
  return KIT_PASS;
}
