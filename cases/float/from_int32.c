/* 32-bit integers to floating types. Several processors convert only signed ones. */
// kit[avr]: skip needs a 64-bit double
#include "../support/floats.h"

int test_main(void) {
  /* the most negative value */
  KIT_CHECK_EQ(1, double_bits(OPAQUE(INT32_MIN)), double_bits(-0x1p31));
  /* a double holds the largest unsigned value exactly */
  KIT_CHECK_EQ(2, double_bits(OPAQUE(UINT32_MAX)), double_bits(0x1.fffffffep31));
  /* a float rounds it up to 2^32 */
  KIT_CHECK_EQ(3, float_bits(OPAQUE(UINT32_MAX)), float_bits(0x1p32f));
  /* 2^24 + 1 is the first tie, and goes down to even */
  KIT_CHECK_EQ(4, float_bits(OPAQUE(0x1000001)), float_bits(0x1p24f));
  /* 2^24 + 3 goes up, whatever its sign */
  KIT_CHECK_EQ(5, float_bits(OPAQUE(-0x1000003)), float_bits(-0x1.000004p24f));
  /* converting as signed and adding 2^32 would round this one twice */
  KIT_CHECK_EQ(6, float_bits(OPAQUE(0x80000081u)), float_bits(0x1.000002p31f));
  /* zero is positive, also where the conversion subtracts a constant */
  KIT_CHECK_EQ(7, double_bits(OPAQUE(0u)), 0u);
  /* a narrow source is extended by its own sign */
  KIT_CHECK(8, (double)(s8)OPAQUE(0x180) == -128 && (double)(u16)OPAQUE(-1) == 65535);
  return KIT_PASS;
}
