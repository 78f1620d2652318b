/* Between binary128 and 128-bit integers: __floatuntitf, __fixtfti and their kin. */
// kit[!libgcc]: skip these conversions need libgcc
// kit[!int128]: skip the target has no __int128
// kit[mips64el+clang<22]: xfail clang passes the integer in floating-point registers
// kit[sparc64]: skip the routines for binary128 are in the C library
#include "../support/quad.h"

#ifdef HAS_QUAD
int test_main(void) {
  /* 115 bits are rounded */
  KIT_CHECK(1, has_bits(OPAQUE((udword)1 << 114 | 3), POWER(114), 1));
  /* a negative value */
  KIT_CHECK(2, has_bits(OPAQUE((sdword)-3), SIGN | POWER(1) | 1ULL << 47, 0));
  /* the top bit of 128 */
  KIT_CHECK_EQ(3, (udword)quad_from(POWER(127), 1), (udword)1 << 127 | 1 << 15);
  /* toward zero */
  KIT_CHECK_EQ(4, (sdword)quad_from(SIGN | POWER(64), 1ULL << 47), -((sdword)1 << 64));
  return KIT_PASS;
}
#endif
