/* The integer promotions and the usual arithmetic conversions (C17 6.3.1.1, 6.3.1.8). */
// kit: cflags -Wno-sign-compare
// kit[16bit-int]: skip needs a 32-bit int
#include "../support/basics.h"

int test_main(void) {
  u8 byte = OPAQUE(0xff);
  u16 half = OPAQUE(1);
  int minus_one = OPAQUE(-1);
  /* bytes are added as ints */
  KIT_CHECK_EQ(1, byte + byte, 510);
  /* a narrow unsigned type becomes a signed int */
  KIT_CHECK_LT(2, half - 2, 0);
  /* a complement covers the whole int */
  KIT_CHECK_EQ(3, ~byte, -256);
  /* int against unsigned compares as unsigned */
  KIT_CHECK(4, minus_one > OPAQUE(1u));
  /* a wider signed type holds every unsigned, so the comparison stays signed */
  KIT_CHECK(5, (s64)minus_one < OPAQUE(1u));
  /* for long that depends on its width */
  KIT_CHECK_EQ(6, (long)minus_one < OPAQUE(1u), WORD_BITS == 64);
  /* the type of a shift is that of its left operand alone */
  KIT_CHECK_EQ(7, OPAQUE(0x80000000u) << OPAQUE(1ULL), 0u);
  /* both arms of a conditional take the common type */
  KIT_CHECK_EQ(8, (s64)(half ? minus_one : 0u), 0xffffffffLL);
  byte /= OPAQUE(-5);
  /* a compound assignment computes in int, here -51, and then narrows */
  KIT_CHECK_EQ(9, byte, 256 - 51);
  struct {
    unsigned narrow : 31;
  } field = {OPAQUE(0)};
  /* an unsigned bit-field that fits an int becomes one */
  KIT_CHECK_LT(10, field.narrow - 1, 0);
  return KIT_PASS;
}
