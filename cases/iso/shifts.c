/* << and >> have the promoted type of their left operand (C11 6.5.7). */
// kit[16bit-int]: skip needs a 32-bit int
#include "../support/iso.h"

int test_main(void) {
  unsigned power = 1;
  for (int count = 0; count < 32; count++, power *= 2) {
    /* a left shift multiplies by a power of two */
    KIT_CHECK_EQ(1, 1u << hide(count), power);
    /* an unsigned right shift divides */
    KIT_CHECK_EQ(2, UINT_MAX >> hide(count), UINT_MAX / power);
  }
  unsigned char byte = hide(0x81);
  /* a byte is shifted as an int */
  KIT_CHECK_EQ(3, byte << 4, 0x810);
  /* bits that leave an unsigned int are gone */
  KIT_CHECK_EQ(4, hide_u(0xc0000001) << 1, 0x80000002);
  /* a long long takes counts over 31 */
  KIT_CHECK_EQ(5, hide_ull(3) << hide(62), 0xc000000000000000);
  /* the count may have any integer type */
  KIT_CHECK_EQ(6, hide_ull(0x8000000000000000) >> byte % 66, 1);
  return KIT_PASS;
}
