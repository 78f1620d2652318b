/* Sums and differences of binary128 values: __addtf3 and __subtf3. */
// kit[!libgcc]: skip binary128 arithmetic needs libgcc
// kit[x86+clang<21]: xfail clang does not align the operands to 16 bytes, as libgcc expects
// kit[sparc64]: skip the routines for binary128 are in the C library
#include "../support/quad.h"

#ifdef HAS_QUAD
int test_main(void) {
  quad one = quad_from(POWER(0), 0), half_unit = quad_from(POWER(-113), 0);
  quad odd = quad_from(POWER(0), 1), low_ones = quad_from(POWER(0), UINT64_MAX);
  /* a carry between halves */
  KIT_CHECK(1, has_bits(low_ones + quad_from(POWER(-112), 0), POWER(0) + 1, 0));
  /* a tie goes down to even */
  KIT_CHECK(2, has_bits(one + half_unit, POWER(0), 0));
  /* and up to even */
  KIT_CHECK(3, has_bits(odd + half_unit, POWER(0), 2));
  /* the last bit breaks a tie */
  KIT_CHECK(4, has_bits(one + quad_from(POWER(-113), 1), POWER(0), 1));
  /* all but one bit cancel */
  KIT_CHECK(5, has_bits(odd - one, POWER(-112), 0));
  /* below a power of two the values lie twice as close */
  KIT_CHECK(6, has_bits(one - half_unit, POWER(-1) | FRACTION, UINT64_MAX));
  /* an exact zero is positive */
  KIT_CHECK(7, has_bits(-odd + OPAQUE(odd), 0, 0));
  /* subnormals */
  KIT_CHECK(8, has_bits(quad_from(1ULL << 48, 0) - quad_from(0, 1), FRACTION, UINT64_MAX));
  /* infinities do not cancel */
  KIT_CHECK(9, is_quad_nan(quad_from(INFINITE, 0) - quad_from(INFINITE, 0)));
  return KIT_PASS;
}
#endif
