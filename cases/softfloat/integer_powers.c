/* __builtin_powi, which becomes __powidf2 or __powisf2. These results are exact. */
// kit[!libgcc]: skip __powidf2 comes from libgcc
// kit[avr]: skip needs a 64-bit double
#include "../support/floats.h"

static double power(double base, int exponent) {
  return OPAQUE(__builtin_powi(OPAQUE(base), OPAQUE(exponent)));
}

int test_main(void) {
  u64 expected = 1;
  for (int exponent = 0; exponent <= 33; exponent++, expected *= 3)
    /* each pattern of bits in the exponent */
    KIT_CHECK_EQ(1, power(3, exponent), expected);
  /* a negative base */
  KIT_CHECK(2, power(-2, 5) == -32 && power(-2, 6) == 64);
  /* a negative exponent gives the reciprocal */
  KIT_CHECK_EQ(3, power(2, -10), 0x1p-10);
  /* anything to the power of zero */
  KIT_CHECK_EQ(4, power(0, 0), 1);
  /* all 31 bits of the exponent are read */
  KIT_CHECK_EQ(5, power(-1, -INT32_MAX), -1);
  /* the same for a float */
  KIT_CHECK_EQ(6, __builtin_powif(OPAQUE(0.5f), OPAQUE(-20)), 0x1p20f);
  return KIT_PASS;
}
