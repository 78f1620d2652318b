/* 64-bit integers to floating types: __floatdidf, __floatundisf and their kin on 32-bit targets. */
// kit[avr]: skip needs a 64-bit double
#include "../support/floats.h"

static u64 signed_double(s64 value) { return double_bits(OPAQUE(value)); }
static u64 unsigned_double(u64 value) { return double_bits(OPAQUE(value)); }
static u32 signed_float(s64 value) { return float_bits(OPAQUE(value)); }
static u32 unsigned_float(u64 value) { return float_bits(OPAQUE(value)); }

int test_main(void) {
  for (int power = 0; power < 64; power++) {
    /* each power of two is exact in a double */
    KIT_CHECK_EQ(1, unsigned_double(1ULL << power), (u64)(1023 + power) << 52);
    /* and its negation, down to the most negative value, in a float */
    KIT_CHECK_EQ(2, signed_float(-(1ULL << power)), (u32)(256 + 127 + power) << 23);
  }
  /* zero */
  KIT_CHECK(3, signed_double(0) == 0 && unsigned_float(0) == 0);
  /* the top bit of the low word is not a sign */
  KIT_CHECK_EQ(4, signed_double(-0x80000001LL), double_bits(-0x1.00000002p31));
  /* 2^53 + 1 is the first tie, and goes down to even */
  KIT_CHECK_EQ(5, signed_double(0x20000000000001), double_bits(0x1p53));
  /* 2^53 + 3 goes up */
  KIT_CHECK_EQ(6, signed_double(0x20000000000003), double_bits(0x1.0000000000002p53));
  /* the largest value rounds up to 2^64 */
  KIT_CHECK_EQ(7, unsigned_double(UINT64_MAX), double_bits(0x1p64));
  /* halving a value above 2^63 must not lose the bit that breaks the tie */
  KIT_CHECK_EQ(8, unsigned_double(0x8000000000000401), double_bits(0x1.0000000000001p63));
  return KIT_PASS;
}
