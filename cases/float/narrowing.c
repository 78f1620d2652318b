/* Converting a double to a float rounds once, to nearest. */
// kit[avr]: skip needs a 64-bit double
#include "../support/floats.h"

static u32 narrowed(double value) { return float_bits((float)OPAQUE(value)); }

int test_main(void) {
  /* ties go to even, down and up */
  KIT_CHECK(1, narrowed(0x1.000001p0) == 0x3f800000 && narrowed(0x1.000003p0) == 0x3f800002);
  /* the lowest bit of the double breaks a tie */
  KIT_CHECK_EQ(2, narrowed(0x1.0000010000001p0), 0x3f800001u);
  /* the largest double that stays finite */
  KIT_CHECK_EQ(3, narrowed(0x1.fffffefffffffp127), 0x7f7fffffu);
  /* the next one becomes an infinity */
  KIT_CHECK_EQ(4, narrowed(-0x1.ffffffp127), 0xff800000u);
  /* rounding can lift a value out of the subnormal range */
  KIT_CHECK_EQ(5, narrowed(0x1.fffffep-127), 0x00800000u);
  /* half of the least float goes to zero, and anything more does not */
  KIT_CHECK(6, narrowed(0x1p-150) == 0 && narrowed(0x1.0000000000001p-150) == 1);
  /* narrowing and widening do not cancel out */
  KIT_CHECK_EQ(7, double_bits(OPAQUE((float)OPAQUE(0x1.00000001p0))), 0x3ff0000000000000u);
  return KIT_PASS;
}
