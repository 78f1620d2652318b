/* The compiler's floating arithmetic rounds as the program's does (C11 6.6, F.8.5). */
#include "../support/iso.h"

static volatile double through_float = (float)0.1, from_unsigned = (double)ULLONG_MAX;
static volatile float from_wide = (float)0x100000100000001;
static volatile _Bool from_fraction = (_Bool)0.5, from_even = 256;
static volatile int compared = 0.25 < 0.5, chosen = 0.75 - 0.5 != 0 ? 1 : 2;

_Static_assert((int)2.9 == 2, "a cast of a floating constant is an integer constant");

int test_main(void) {
  /* a cast to float rounds */
  KIT_CHECK_EQ(1, through_float, hide_f(hide_d(0.1)));
  /* an unsigned constant is not taken for a negative one */
  KIT_CHECK_EQ(2, from_unsigned, 0x1p64);
  /* an integer is rounded once, not by way of double */
  KIT_CHECK_EQ(3, from_wide, 0x1.000002p56f);
  /* a _Bool is compared with zero */
  KIT_CHECK(4, from_fraction == 1 && from_even == 1);
  /* fractions are not cut off before they are tested */
  KIT_CHECK(5, compared == 1 && chosen == 1);
  return KIT_PASS;
}
