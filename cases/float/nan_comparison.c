/* A NaN is unordered, so no comparison can be turned into its opposite (C17 F.9.3). */
// kit[avr]: skip needs a 64-bit double
#include "../support/floats.h"

static volatile int taken;

static NOINLINE void branch_on(double a, double b) {
  taken = 0;
  if (a < b) taken |= 1;
  if (a <= b) taken |= 2;
  if (a == b) taken |= 4;
  if (!(a > b)) taken |= 8;
  if (!(a >= b)) taken |= 16;
  if (a != b) taken |= 32;
}

int test_main(void) {
  double nan = quiet_nan(), one = OPAQUE(1.0);
  float small_nan = OPAQUE((float)nan);
  /* a NaN differs from itself */
  KIT_CHECK(1, nan != nan && !(nan == nan));
  /* as values, all four orderings are false */
  KIT_CHECK_EQ(2, (nan < one) + (nan <= one) + (nan > one) + (nan >= one), 0);
  /* also in a float, with the NaN on the right */
  KIT_CHECK_EQ(3, (1 < small_nan) + (1 <= small_nan) + (1 > small_nan) + (1 >= small_nan), 0);
  branch_on(nan, one);
  /* as branches, only the negated ones are taken */
  KIT_CHECK_EQ(4, taken, 8 | 16 | 32);
  /* a selection is not a minimum instruction: the second operand wins, NaN or not */
  KIT_CHECK(5, has_nan_bits(one < nan ? one : nan) && !has_nan_bits(nan < one ? nan : one));
  /* unordered is not the same as unequal */
  KIT_CHECK(6, __builtin_isunordered(one, nan) && !__builtin_islessgreater(one, nan));
  /* a NaN is true */
  KIT_CHECK(7, (_Bool)nan);
  return KIT_PASS;
}
