/* Between long double and the other arithmetic types. */
// kit[!libgcc]: skip long double conversions need libgcc
// kit[avr]: skip needs a 64-bit double
// kit[sparc64]: skip the routines for binary128 are in the C library
#include "../support/floats.h"

#define WIDEN(value) OPAQUE((long double)OPAQUE(value))

int test_main(void) {
  static const u64 doubles[] = {0x8000000000000000, 1, 0x3ff0000000000001, 0xffefffffffffffff,
                                0x7ff0000000000000};
  for (int i = 0; i < COUNT(doubles); i++)
    /* every double comes back unchanged */
    KIT_CHECK_EQ(1, double_bits(WIDEN(double_from(doubles[i]))), doubles[i]);
  /* so does a subnormal float */
  KIT_CHECK_EQ(2, float_bits(WIDEN(float_from(0x80000003))), 0x80000003u);
  /* 32-bit integers come back, at both ends */
  KIT_CHECK(3, (s32)WIDEN(INT32_MIN) == INT32_MIN && (u32)WIDEN(UINT32_MAX) == UINT32_MAX);
  /* conversion to an integer truncates */
  KIT_CHECK(4, (s32)OPAQUE(-2.75L) == -2 && (s64)OPAQUE(-0x1.000000008p32L) == -0x100000000);
#if LDBL_MANT_DIG >= 64
  /* 64 digits hold every 64-bit integer */
  KIT_CHECK(5, (u64)WIDEN(UINT64_MAX) == UINT64_MAX && (s64)WIDEN(-INT64_MAX) == -INT64_MAX);
  /* just below a whole number, where a double would round up to it */
  KIT_CHECK_EQ(6, (s64)OPAQUE(0x1.fffffffffffffffp1L), 3);
  /* narrowing looks at the digits beyond a tie */
  KIT_CHECK_EQ(7, double_bits(OPAQUE(0x1.000000000000081p0L)), 0x3ff0000000000001u);
#endif
  return KIT_PASS;
}
