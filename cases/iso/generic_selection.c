/* _Generic chooses by type, and evaluates only what it chooses (C11 6.5.1.1). */
#include "../support/iso.h"

#define KIND(x) _Generic(x, short: 1, int: 2, unsigned: 3, double: 4, int *: 5, default: 6)

struct point {
  int x;
};

static int twice(int n) { return 2 * n; }

int test_main(void) {
  short half = 0;
  int cells[2] = {0};
  struct point point = {0};
  /* the controlling expression is not promoted */
  KIT_CHECK(1, KIND(half) == 1 && KIND(half + 0) == 2);
  /* only the same type matches */
  KIT_CHECK(2, KIND(1u) == 3 && KIND(1.0) == 4 && KIND(1.0f) == 6);
  /* an array is seen as a pointer */
  KIT_CHECK_EQ(3, KIND(cells), 5);
  /* the default may come first */
  KIT_CHECK_EQ(4, _Generic(point, default: 0, struct point: 7), 7);
  int chosen = _Generic(hide(0), long: step(1, 1), int: step(2, 2), default: step(3, 3));
  /* the other associations are not evaluated */
  KIT_CHECK(5, chosen == 2 && steps() == 2);
  /* the result can be called */
  KIT_CHECK_EQ(6, _Generic(1, int: twice)(hide(4)), 8);
  _Generic(1, int: cells[1]) = 9;
  /* or assigned to */
  KIT_CHECK_EQ(7, cells[1], 9);
  return KIT_PASS;
}
