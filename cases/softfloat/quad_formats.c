/* Between binary128 and the narrower formats: __extenddftf2, __trunctfsf2 and their kin. */
// kit[sparc64]: skip the routines for binary128 are in the C library
#include "../support/quad.h"

#ifdef HAS_QUAD
int test_main(void) {
  /* across the halves */
  KIT_CHECK(1, has_bits(double_from(0x3ff0000000000011), POWER(0) + 1, 1ULL << 60));
  /* a subnormal double is normal */
  KIT_CHECK(2, has_bits(double_from(3), POWER(-1073) | 1ULL << 47, 0));
  /* so is a subnormal float */
  KIT_CHECK(3, has_bits(float_from(0x80000001), SIGN | POWER(-149), 0));
  /* an infinity widens */
  KIT_CHECK(4, has_bits(-infinity(), SIGN | INFINITE, 0));
  /* a tie goes to even */
  KIT_CHECK_EQ(5, double_bits(quad_from(POWER(0), 1ULL << 59)), 0x3ff0000000000000);
  /* the last bit breaks it */
  KIT_CHECK_EQ(6, double_bits(quad_from(POWER(0), 1ULL << 59 | 1)), 0x3ff0000000000001);
  /* also for a float, which is not rounded by way of double */
  KIT_CHECK_EQ(7, float_bits(quad_from(POWER(0) | 1 << 24, 1)), 0x3f800001);
  /* just over half of the least double */
  KIT_CHECK_EQ(8, double_bits(quad_from(POWER(-1075), 1)), 1);
  /* an overflow */
  KIT_CHECK_EQ(9, float_bits(quad_from(SIGN | POWER(128), 0)), 0xff800000);
  /* a NaN whose payload is dropped stays one */
  KIT_CHECK(10, has_nan_bits(quad_from(INFINITE, 1)));
  return KIT_PASS;
}
#endif
