/* Underflow is gradual: nothing is flushed to zero, as an operand or as a result. */
// kit[avr]: skip needs a 64-bit double
#include "../support/floats.h"

int test_main(void) {
  double least = double_from(1);
  /* half of the least normal value is a subnormal */
  KIT_CHECK_EQ(1, double_bits(OPAQUE(DBL_MIN) / 2), 1ULL << 51);
  /* likewise in a float */
  KIT_CHECK_EQ(2, float_bits(OPAQUE(FLT_MIN) / 2), 1u << 22);
  /* a subnormal operand is not read as zero */
  KIT_CHECK_EQ(3, double_bits(least * 0x1p52), 1ULL << 52);
  /* nor compared as zero */
  KIT_CHECK(4, least > 0 && float_from(1) > 0);
  /* unequal values have a difference that is not zero */
  KIT_CHECK_EQ(5, double_bits(double_from((1ULL << 52) + 1) - DBL_MIN), 1u);
  /* ties still go to even: 0.5 units to 0, and 1.5 units to 2 */
  KIT_CHECK(6, double_bits(least * 0.5) == 0 && double_bits(double_from(3) * 0.5) == 2);
  /* widening normalizes a subnormal float */
  KIT_CHECK_EQ(7, double_bits(float_from(3)), double_bits(0x3p-149));
  return KIT_PASS;
}
