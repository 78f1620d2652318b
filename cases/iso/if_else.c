/* Which branch an if statement takes (C11 6.8.4.1). */
#include "../support/iso.h"

#if defined __GNUC__ || defined __clang__
#pragma GCC diagnostic ignored "-Wdangling-else"
#endif

static int dangling(int outer, int inner) {
  int taken = 0;
  if (outer)
    if (inner) taken = 1;
    else taken = 2;
  return taken;
}

static int first_that_holds(int n) {
  if (step(1, n < 0)) return -1;
  else if (step(2, n < 10)) return 1;
  else if (step(3, n < 100)) return 2;
  else return 3;
}

int test_main(void) {
  /* else goes with the nearest if */
  KIT_CHECK(1, dangling(hide(1), 0) == 2 && dangling(hide(0), 0) == 0);
  /* a chain stops at the first that holds */
  KIT_CHECK(2, first_that_holds(5) == 1 && steps() == 12);
  /* or reaches the last else */
  KIT_CHECK(3, first_that_holds(500) == 3 && steps() == 123);
  if (hide_ll(1LL << 32)) step(1, 0);
  if ((unsigned char)hide(256)) step(2, 0);
  else step(3, 0);
  /* a condition is tested in its own width */
  KIT_CHECK_EQ(4, steps(), 13);
  if (hide(1)) goto inside;
  if (0) {
  inside:
    step(1, 0);
  } else step(2, 0);
  /* a branch that is entered by a label still skips the else */
  KIT_CHECK_EQ(5, steps(), 1);
  return KIT_PASS;
}
