/* An argument that is a call does not disturb the arguments beside it (C11 6.5.2.2). */
// kit[16bit-int]: skip needs a 32-bit int
#include "../support/iso.h"

static int three(int a, int b, int c) { return hide(a * 100 + b * 10 + c); }
static double ratio(double a, double b) { return hide_d(a / b); }

static int eight(int a, int b, int c, int d, int e, int f, int g, int h) {
  return three(0, a, b) * 1000000 + three(c, d, e) * 1000 + three(f, g, h);
}

static int rotated(int a, int b, int c) { return three(b, c, a); }

int test_main(void) {
  /* a call in the middle */
  KIT_CHECK_EQ(1, three(hide(1), three(0, 0, hide(2)), hide(3)), 123);
  /* floating results wait for each other */
  KIT_CHECK_EQ(2, ratio(ratio(9, 2), ratio(3, 2)), 3);
  int inner = eight(1, 2, 3, 4, 5, 6, eight(0, 0, 0, 0, 0, 0, 0, hide(7)), hide(8));
  /* both calls have arguments in memory */
  KIT_CHECK_EQ(3, inner, 12345678);
  /* parameters change places in a cycle */
  KIT_CHECK_EQ(4, rotated(hide(1), hide(2), hide(3)), 231);
  int n = hide(17), by = hide(2);
  /* operators that need particular registers */
  KIT_CHECK_EQ(5, three(n / 5, n % 5, 1 << by), 324);
  return KIT_PASS;
}
