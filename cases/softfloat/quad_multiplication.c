/* Products of binary128 values: __multf3. */
// kit[!libgcc]: skip binary128 arithmetic needs libgcc
// kit[x86+clang<21]: xfail clang does not align the operands to 16 bytes, as libgcc expects
// kit[sparc64]: skip the routines for binary128 are in the C library
#include "../support/quad.h"

#ifdef HAS_QUAD
int test_main(void) {
  quad full = quad_from(POWER(0) | FRACTION, UINT64_MAX), half = quad_from(POWER(-1), 0);
  /* with u = 2^-112, (2 - u)^2 = 4 - 4u + u^2 carries through every partial product */
  KIT_CHECK(1, has_bits(full * OPAQUE(full), POWER(1) | FRACTION, UINT64_MAX - 1));
  quad three_halves = quad_from(POWER(0) | 1ULL << 47, 0);
  /* 1.5 (1 + 3u) is a tie, which goes down to even */
  KIT_CHECK(2, has_bits(three_halves * quad_from(POWER(0), 3), POWER(0) | 1ULL << 47, 4));
  /* (1.5 + 2u)(1 + 3u) is over a tie only by the product of the low halves */
  KIT_CHECK(3, has_bits(quad_from(POWER(0) | 1ULL << 47, 2) * quad_from(POWER(0), 3),
                        POWER(0) | 1ULL << 47, 7));
  /* a subnormal product is rounded in its place */
  KIT_CHECK(4, has_bits(quad_from(0, 3) * half, 0, 2));
  /* a subnormal operand is normalized */
  KIT_CHECK(5, has_bits(quad_from(0, 1) * quad_from(POWER(16383), 0), POWER(-111), 0));
  /* overflow */
  KIT_CHECK(6, has_bits(quad_from(POWER(16383), 0) * -OPAQUE(full + full), SIGN | INFINITE, 0));
  /* an infinity times zero */
  KIT_CHECK(7, is_quad_nan(quad_from(INFINITE, 0) * quad_from(0, 0)));
  return KIT_PASS;
}
#endif
