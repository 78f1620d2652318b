/* What is narrower than an int becomes a signed int before any arithmetic (C11 6.3.1.1). */
// kit[16bit-int]: skip needs a 32-bit int
#include "../support/iso.h"

int test_main(void) {
  unsigned char byte = hide(200);
  signed char small = hide(-100);
  unsigned short half = hide(40000);
  _Bool yes = hide(1);
  /* the type is int */
  KIT_CHECK(1, HAS_TYPE(byte + byte, int) && HAS_TYPE(half * yes, int));
  /* nothing is lost above the narrow type */
  KIT_CHECK_EQ(2, byte * byte, 40000);
  /* nor below it */
  KIT_CHECK_EQ(3, small + small, -200);
  /* unsigned operands can give a negative difference */
  KIT_CHECK_EQ(4, (byte - half) / 100, -398);
  /* and are compared as signed */
  KIT_CHECK(5, small < byte);
  /* _Bool is promoted like the others */
  KIT_CHECK_EQ(6, yes + yes, 2);
  /* an average does not overflow */
  KIT_CHECK_EQ(7, (byte + byte) >> 1, 200);
  return KIT_PASS;
}
