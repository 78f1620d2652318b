/* A value becomes a _Bool by comparison with zero, not by truncation (C11 6.3.1.2). */
#include "../support/iso.h"
#include <stdbool.h>

static bool returned(long long value) { return value; }
static int passed(bool value) { return value; }

int test_main(void) {
  bool flag = hide(256);
  /* an int whose low byte is zero */
  KIT_CHECK_EQ(1, flag, 1);
  /* a result whose low word is zero */
  KIT_CHECK_EQ(2, returned(hide_ll(1LL << 32)), true);
  /* an argument */
  KIT_CHECK_EQ(3, passed(hide(-2)), 1);
  /* a fraction is not cut off first */
  KIT_CHECK(4, (bool)hide_d(0.25) == 1 && (bool)hide_f(0) == 0);
  /* pointers */
  KIT_CHECK(5, (bool)hide_pointer(&flag) == 1 && (bool)hide_pointer(NULL) == false);
  flag += 1;
  /* a compound assignment converts its result */
  KIT_CHECK_EQ(6, flag, 1);
  flag -= 1, flag -= 1;
  /* so that subtracting one toggles */
  KIT_CHECK_EQ(7, flag, 1);
  return KIT_PASS;
}
