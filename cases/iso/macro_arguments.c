/* How the arguments of a macro are found and put in (C11 6.10.3). */
#include "../support/iso.h"

#define SECOND(a, b) b
#define TIMES(a, b) a * b
#define NOTHING()
#define NOT_A_FUNCTION (x)
#define MENTIONS(x) "x"

static int TWICE(int n) { return 100 + n; }
#define TWICE(n) (2 * (n))

int test_main(void) {
  int x = hide(4);
  /* a comma in parentheses does not end an argument */
  KIT_CHECK_EQ(1, SECOND((1, 2), 3), 3);
  /* nor does anything in a literal */
  KIT_CHECK_EQ(2, SECOND(",)", ')'), ')');
  /* arguments are tokens, not values */
  KIT_CHECK_EQ(3, TIMES(1 + 2, 3 + x), 11);
  /* an argument may be empty */
  KIT_CHECK_EQ(4, SECOND(, 5) NOTHING() SECOND(6, ), 5);
  /* a space before the parenthesis makes it part of the body */
  KIT_CHECK_EQ(5, NOT_A_FUNCTION, 4);
  /* a string in the body is left alone */
  KIT_CHECK_STR(6, MENTIONS(1), "x");
  /* a name with no parenthesis after it is not replaced */
  KIT_CHECK_EQ(7, (TWICE)(x), 104);
  int spread = TWICE
      (x
       + 1);
  /* an invocation may span lines */
  KIT_CHECK_EQ(8, spread, 10);
  return KIT_PASS;
}
