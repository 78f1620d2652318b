/* long double has the precision that <float.h> promises. Most targets compute it in software. */
// kit[!libgcc]: skip long double arithmetic needs libgcc
// kit[sparc64]: skip the routines for binary128 are in the C library
#include "../support/floats.h"

static long double power_of_two(int exponent) {
  long double value = OPAQUE(1.0L);
  for (; exponent > 0; exponent--) value *= 2;
  for (; exponent < 0; exponent++) value /= 2;
  return value;
}

int test_main(void) {
  long double one = OPAQUE(1.0L), last = power_of_two(1 - LDBL_MANT_DIG);
  long double next = OPAQUE(one + last);
  /* the last digit survives an addition and a subtraction */
  KIT_CHECK(1, next - one == last);
  /* a comparison sees it, with either sign */
  KIT_CHECK(2, next > one && next != one && -next < -one);

  int half = LDBL_MANT_DIG / 2;
  long double root = power_of_two(half), product = OPAQUE((root + 1) * (root - 1));
  /* (r + 1)(r - 1) = r^2 - 1 is exact, and fills the significand */
  KIT_CHECK(3, power_of_two(2 * half) - product == 1);
  /* dividing it again is exact too */
  KIT_CHECK(4, product / OPAQUE(root - 1) == root + 1);

  long double nan = quiet_nan();
  /* a NaN is unordered in the software comparisons too */
  KIT_CHECK(5, nan != nan && !(nan < one) && !(nan >= one) && !(nan <= one) && !(nan > one));
  /* the two zeros compare equal, though their bits differ */
  KIT_CHECK(6, OPAQUE(-0.0L) == OPAQUE(0.0L));
  return KIT_PASS;
}
