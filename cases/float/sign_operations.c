/* Negation, fabs, copysign and signbit work on the sign bit alone (IEEE 754 5.5.1). */
// kit[avr]: skip needs a 64-bit double
#include "../support/floats.h"

#define SIGN 0x8000000000000000u
static const u64 magnitudes[] = {0, 1, 0x3ff0000080000001, 0x7fefffffffffffff, 0x7ff0000000000000};

int test_main(void) {
  for (int i = 0; i < COUNT(magnitudes); i++) {
    u64 bits = magnitudes[i];
    double plus = double_from(bits), minus = double_from(bits | SIGN);
    /* negation flips the sign */
    KIT_CHECK(1, double_bits(-plus) == (bits | SIGN) && double_bits(-minus) == bits);
    /* fabs clears it, of a zero too */
    KIT_CHECK_EQ(2, double_bits(__builtin_fabs(minus)), bits);
    /* copysign takes it from a negative zero */
    KIT_CHECK_EQ(3, double_bits(__builtin_copysign(plus, double_from(SIGN))), bits | SIGN);
    /* and from a float, where it is another bit of the register */
    KIT_CHECK_EQ(4, double_bits(__builtin_copysign(minus, OPAQUE(2.0f))), bits);
    /* a float takes it from a double */
    KIT_CHECK_EQ(5, float_bits(__builtin_copysignf(OPAQUE(1.0f), (float)minus)), 0xbf800000u);
    /* signbit is not a comparison with zero */
    KIT_CHECK(6, __builtin_signbit(minus) && !__builtin_signbit(plus));
  }
  return KIT_PASS;
}
