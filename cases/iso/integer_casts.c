/* A cast keeps a value that fits, and reduces any other for an unsigned type (C11 6.3.1.3). */
// kit[16bit-int]: skip needs a 32-bit int
#include "../support/iso.h"

int test_main(void) {
  signed char small = hide(-3);
  /* a negative value survives widening */
  KIT_CHECK(1, (short)small == -3 && (long long)small == -3);
  /* it wraps for an unsigned type of the same width */
  KIT_CHECK_EQ(2, (unsigned char)small, 253);
  /* and for the widest */
  KIT_CHECK_EQ(3, (unsigned long long)small, ULLONG_MAX - 2);
  /* a cast in the middle is not dropped */
  KIT_CHECK_EQ(4, (long long)(unsigned)small, 0xfffffffd);
  /* nor is the narrowest of three */
  KIT_CHECK_EQ(5, (int)(unsigned char)(unsigned short)hide(0x12345), 0x45);
  /* the high word is really gone */
  KIT_CHECK_EQ(6, (unsigned)hide_ll(0x500000007) + 0ULL, 7);
  /* the lowest value of a narrow type fits it */
  KIT_CHECK_EQ(7, (short)hide_ll(-32768), -32768);
  return KIT_PASS;
}
