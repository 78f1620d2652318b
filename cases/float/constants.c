/* Decimal constants are rounded correctly, straight to their own type (C17 F.5, F.8.2). */
// kit[avr]: skip needs a 64-bit double
#include "../support/floats.h"

int test_main(void) {
  /* 0.1 is 0x1.999...p-4 and rounds up in both types */
  KIT_CHECK(1, double_bits(0.1) == 0x3fb999999999999a && float_bits(0.1f) == 0x3dcccccd);
  /* 2^53 + 1 is a tie */
  KIT_CHECK_EQ(2, double_bits(9007199254740993.0), 0x4340000000000000u);
  /* a digit far to the right breaks it */
  KIT_CHECK_EQ(3, double_bits(9007199254740993.001), 0x4340000000000001u);
  /* just above 1 + 2^-24: rounding to double first would make it a tie */
  KIT_CHECK_EQ(4, float_bits(1.00000005960464478f), 0x3f800001u);
  /* the least subnormal value */
  KIT_CHECK_EQ(5, double_bits(4.9406564584124654e-324), 1u);
  /* the largest finite value */
  KIT_CHECK_EQ(6, double_bits(1.7976931348623157e308), 0x7fefffffffffffffu);
  static const double folded[] = {1.0 / 3, -0.0, (float)0x1.000001p0};
  const volatile double *stored = folded;
  /* a static initializer is computed as the processor would */
  KIT_CHECK_EQ(7, double_bits(stored[0]), double_bits(OPAQUE(1.0) / OPAQUE(3.0)));
  /* a negative zero does not count as zeroed data */
  KIT_CHECK_EQ(8, double_bits(stored[1]), 0x8000000000000000u);
  /* a cast in it rounds */
  KIT_CHECK_EQ(9, double_bits(stored[2]), 0x3ff0000000000000u);
  return KIT_PASS;
}
