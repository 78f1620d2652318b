/* The values and the scope of enumeration constants (C11 6.7.2.2). */
#include "../support/iso.h"

enum counted { ZERO, ONE, TEN = 10, ELEVEN, MINUS_TWO = -2, MINUS_ONE, AGAIN, };
enum { DERIVED = ELEVEN * 2, LARGEST = INT_MAX, SMALLEST = INT_MIN };

static enum counted next(enum counted value) { return value + 1; }

int test_main(void) {
  /* each is one more than the last */
  KIT_CHECK(1, ZERO == 0 && ONE == 1 && ELEVEN == 11);
  /* values can be negative, and repeat */
  KIT_CHECK(2, MINUS_ONE == -1 && AGAIN == ZERO);
  /* any int will do */
  KIT_CHECK(3, DERIVED == 22 && LARGEST == hide(INT_MAX) && SMALLEST < 0);
  /* a constant is an int */
  KIT_CHECK(4, sizeof ONE == sizeof(int) && ZERO - 1 < 0);
  /* an object holds a negative one */
  KIT_CHECK_EQ(5, (int)next(hide(MINUS_TWO)), -1);
  {
    enum { TEN = TEN + 5, FOLLOWING };
    /* a constant is visible only after its own value */
    KIT_CHECK_EQ(6, FOLLOWING, 16);
  }
  /* and only in its block */
  KIT_CHECK_EQ(7, TEN, 10);
  return KIT_PASS;
}
