/* A cast between two narrow types converts, though both are promoted to int (C11 6.3.1.3). */
// kit[16bit-int]: skip needs a 32-bit int
#include "../support/iso.h"

enum sign { NEGATIVE = -1, POSITIVE = 1 };

int test_main(void) {
  signed char small = hide(-3);
  short half = hide(-2);
  enum sign sign = hide(NEGATIVE);
  /* a negative byte wraps in the wider type */
  KIT_CHECK_EQ(1, (unsigned short)small, 65533);
  /* so does a negative short */
  KIT_CHECK_EQ(2, (unsigned short)half + (unsigned char)half, 65534 + 254);
  /* an enumeration that has a negative constant is signed */
  KIT_CHECK_EQ(3, (long long)sign, -1);
  /* in the usual conversions too */
  KIT_CHECK(4, sign < 0LL);
  return KIT_PASS;
}
