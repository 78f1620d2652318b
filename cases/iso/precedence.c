/* How operators group without parentheses (C11 6.5). */
#include "../support/iso.h"

#if defined __GNUC__ || defined __clang__
#pragma GCC diagnostic ignored "-Wparentheses"
#endif

int test_main(void) {
  int one = hide(1), two = hide(2), three = hide(3), twelve = hide(12);
  /* multiplication comes before addition */
  KIT_CHECK_EQ(1, one + two * three - twelve / two, 1);
  /* both group from the left */
  KIT_CHECK(2, twelve - three - two == 7 && twelve / three * two == 8);
  /* addition comes before a shift */
  KIT_CHECK_EQ(3, one << two + one, 8);
  /* a shift comes before a comparison */
  KIT_CHECK_EQ(4, one << three > twelve, 0);
  /* an order comes before an equality */
  KIT_CHECK_EQ(5, one == two < three, 1);
  /* an equality comes before a bitwise operator */
  KIT_CHECK_EQ(6, three & two == two, 1);
  /* and, then exclusive or, then or */
  KIT_CHECK_EQ(7, one | three ^ three & one, 3);
  /* && comes before || */
  KIT_CHECK_EQ(8, one || two && !three, 1);
  /* conditionals group from the right */
  KIT_CHECK_EQ(9, one ? two : 0 ? three : twelve, 2);
  /* a cast takes only the operand next to it */
  KIT_CHECK_EQ(10, (unsigned char)-one + one, 256);
  one += two *= three;
  /* assignments group from the right */
  KIT_CHECK(11, one == 7 && two == 6);
  return KIT_PASS;
}
