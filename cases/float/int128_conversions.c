/* Between 128-bit integers and floating types: __floattidf, __fixunsdfti and their kin. */
// kit[!int128]: skip the target has no __int128
#include "../support/floats.h"

int test_main(void) {
  for (int power = 0; power < 128; power++) {
    udword bit = OPAQUE((udword)1 << power);
    u64 wide = (u64)(1023 + power) << 52;
    u32 narrow = (u32)(127 + power) << 23;
    /* each power of two converts exactly */
    KIT_CHECK(1, double_bits(bit) == wide && float_bits(bit) == narrow);
    /* and back */
    KIT_CHECK(2, (udword)double_from(wide) == bit && (udword)float_from(narrow) == bit);
    /* so does its negation, down to the most negative value */
    KIT_CHECK_EQ(3, double_bits((sdword)-bit), wide | 1ULL << 63);
    /* and back */
    KIT_CHECK_EQ(4, (sdword)float_from(narrow | 1u << 31), (sdword)-bit);
  }
  udword tie = DWORD(0x8000000000000400, 0);
  /* a tie goes to even */
  KIT_CHECK_EQ(5, double_bits(OPAQUE(tie)), double_bits(0x1p127));
  /* the lowest bit of the low word breaks it */
  KIT_CHECK_EQ(6, double_bits(OPAQUE(tie + 1)), double_bits(0x1.0000000000001p127));
  /* going to float by way of double would round twice */
  KIT_CHECK_EQ(7, float_bits(OPAQUE((sdword)DWORD(0x1000001, 1))), float_bits(0x1.000002p88f));
  /* a significand that lies across both words */
  KIT_CHECK_EQ(8, (udword)OPAQUE(0x1.fffffffffffffp79), DWORD(0xffff, 0xfffffffff8000000));
  /* a negative value is truncated toward zero */
  KIT_CHECK_EQ(9, (sdword)OPAQUE(-2.75), -2);
  return KIT_PASS;
}
