/* Between floating and integer types, in both directions (C11 6.3.1.4). */
// kit[16bit-int]: skip needs a 32-bit int
#include "../support/iso.h"

int test_main(void) {
  /* the fraction is dropped */
  KIT_CHECK(1, (int)hide_d(2.9) == 2 && (int)hide_f(-2.9f) == -2);
  /* narrow types */
  KIT_CHECK(2, (unsigned char)hide_d(200.5) == 200 && (short)hide_d(-300.5) == -300);
  /* an unsigned value beyond the range of an int */
  KIT_CHECK_EQ(3, (unsigned)hide_d(4e9), 4000000000);
  /* a wide one */
  KIT_CHECK_EQ(4, (long long)hide_d(-1e15), -1000000000000000);
  /* an unsigned source is not negative */
  KIT_CHECK_EQ(5, (double)hide_u(0xfffffff0), 4294967280.0);
  /* both words of a wide source count */
  KIT_CHECK_EQ(6, (double)hide_ll(-0x10000000001), -1099511627777.0);
  /* and so does its top bit */
  KIT_CHECK_EQ(7, (double)hide_ull(0xc000000000000000), 0x1.8p63);
  signed char small = hide(-4);
  /* a narrow source keeps its sign */
  KIT_CHECK_EQ(8, (float)small, -4);
  return KIT_PASS;
}
