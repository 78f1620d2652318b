/* The value and the type of an integer constant (C11 6.4.4.1). */
// kit[16bit-int]: skip needs a 32-bit int
#include "../support/iso.h"

int test_main(void) {
  /* octal and hexadecimal */
  KIT_CHECK(1, 0777 == hide(511) && 0XaBc == hide(2748) && 00 == hide(0));
  /* a decimal grows when it must */
  KIT_CHECK(2, HAS_TYPE(2147483647, int) && sizeof 2147483648 == 8);
  /* and stays signed */
  KIT_CHECK(3, -2147483648 < 0);
  /* a hexadecimal becomes unsigned before it grows */
  KIT_CHECK(4, HAS_TYPE(0x80000000, unsigned));
  /* so does an octal */
  KIT_CHECK(5, HAS_TYPE(037777777777, unsigned));
  /* each width is tried as signed first */
  KIT_CHECK(6, -0x100000000 < 0 && -0x8000000000000000 > 0);
  /* suffixes */
  KIT_CHECK(7, HAS_TYPE(1U, unsigned) && HAS_TYPE(1l, long) && HAS_TYPE(1LL, long long));
  /* either order */
  KIT_CHECK(8, HAS_TYPE(1uLL, unsigned long long) && HAS_TYPE(1llU, unsigned long long));
  /* the largest constant */
  KIT_CHECK_EQ(9, 18446744073709551615u, hide_ull(0) - 1);
  return KIT_PASS;
}
