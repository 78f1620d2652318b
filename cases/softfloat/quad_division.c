/* Quotients of binary128 values: __divtf3. */
// kit[!libgcc]: skip binary128 arithmetic needs libgcc
// kit[x86+clang<21]: xfail clang does not align the operands to 16 bytes, as libgcc expects
// kit[sparc64]: skip the routines for binary128 are in the C library
#include "../support/quad.h"

#ifdef HAS_QUAD
int test_main(void) {
  quad one = quad_from(POWER(0), 0), zero = quad_from(0, 0);
  /* a third is rounded down */
  KIT_CHECK(1, has_bits(one / OPAQUE(3), POWER(-2) | 0x555555555555, 0x5555555555555555));
  /* a tenth is rounded up */
  KIT_CHECK(2, has_bits(one / OPAQUE(10), POWER(-4) | 0x999999999999, 0x999999999999999a));
  /* with u = 2^-112, 1 / (1 - u/2) is over a tie only by its remainder */
  KIT_CHECK(3, has_bits(one / quad_from(POWER(-1) | FRACTION, UINT64_MAX), POWER(0), 1));
  for (int i = 0; i < 100; i++) {
    quad a = random64() >> 8, b = random64() >> 8 | 1;
    /* an exact product of 112 bits divides exactly */
    KIT_CHECK(4, OPAQUE(a * b) / b == a);
  }
  /* a subnormal tie goes to even */
  KIT_CHECK(5, has_bits(quad_from(0, 5) / OPAQUE(2), 0, 2));
  /* a division by zero has a sign */
  KIT_CHECK(6, has_bits(-one / zero, SIGN | INFINITE, 0));
  /* zero over zero */
  KIT_CHECK(7, is_quad_nan(zero / OPAQUE(zero)));
  return KIT_PASS;
}
#endif
