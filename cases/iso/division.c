/* / and % truncate toward zero, in the common type of their operands (C11 6.5.5). */
// kit[16bit-int]: skip needs a 32-bit int
#include "../support/iso.h"

int test_main(void) {
  for (int dividend = -9; dividend <= 9; dividend++)
    for (int divisor = -4; divisor <= 4; divisor++) {
      if (divisor == 0) continue;
      int quotient = hide(dividend) / hide(divisor), rest = hide(dividend) % hide(divisor);
      /* the two results fit together */
      KIT_CHECK_EQ(1, quotient * divisor + rest, dividend);
      /* the rest is the small one */
      KIT_CHECK(2, rest * dividend >= 0 && rest * rest < divisor * divisor);
    }
  /* a power of two is not a plain shift or mask */
  KIT_CHECK(3, hide(-7) / 4 == -1 && hide(-7) % 4 == -3);
  /* the compiler's own arithmetic agrees */
  KIT_CHECK(4, -7 / 2 == -3 && -7 % 2 == -1);
  /* a large unsigned dividend is not negative */
  KIT_CHECK_EQ(5, hide_u(0xfffffffe) / hide_u(2), 0x7fffffff);
  /* a negative divisor becomes unsigned beside an unsigned int */
  KIT_CHECK_EQ(6, hide_u(5) % hide(-2), 5);
  /* a dividend wider than its divisor */
  KIT_CHECK_EQ(7, hide_ll(-10000000000) / hide(3), -3333333333);
  return KIT_PASS;
}
