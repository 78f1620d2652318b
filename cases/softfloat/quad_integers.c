/* Between binary128 and integers: __floatditf, __fixunstfdi and their kin. */
// kit[!libgcc]: skip these conversions need libgcc
// kit[sparc64]: skip the routines for binary128 are in the C library
#include "../support/quad.h"

#ifdef HAS_QUAD
int test_main(void) {
  /* zero has no leading one to find */
  KIT_CHECK(1, has_bits(OPAQUE(0), 0, 0));
  /* the most negative int */
  KIT_CHECK(2, has_bits(OPAQUE(INT32_MIN), SIGN | POWER(31), 0));
  /* and 64-bit integer */
  KIT_CHECK(3, has_bits(OPAQUE(INT64_MIN), SIGN | POWER(63), 0));
  quad most = quad_from(POWER(63) | FRACTION, 0xfffe000000000000);
  /* all 64 bits of an unsigned one are kept */
  KIT_CHECK(4, OPAQUE(UINT64_MAX) == most);
  /* just under 2^64 */
  KIT_CHECK_EQ(5, (u64)quad_from(POWER(63) | FRACTION, UINT64_MAX), UINT64_MAX);
  /* toward zero */
  KIT_CHECK_EQ(6, (s64)quad_from(SIGN | POWER(1) | FRACTION, UINT64_MAX), -3);
  /* a negative fraction fits an unsigned type */
  KIT_CHECK_EQ(7, (u32)quad_from(SIGN | POWER(-1), 0), 0);
  return KIT_PASS;
}
#endif
