/* With a prototype, an argument is converted as if it were assigned (C11 6.5.2.2). */
// kit[avr]: skip needs a 64-bit double
#include "../support/iso.h"

static int byte_of(unsigned char value) { return value; }
static long long wide_of(long long value) { return value; }
static double real_of(double value) { return value; }
static double single_of(float value) { return value; }

static int changes_its_copy(int n) {
  int *own = hide_pointer(&n);
  return ++*own;
}

int test_main(void) {
  /* an int is narrowed */
  KIT_CHECK_EQ(1, byte_of(hide(0x1234)), 0x34);
  /* or widened */
  KIT_CHECK(2, wide_of(hide(-1)) == -1 && wide_of(hide_u(UINT_MAX)) == UINT_MAX);
  /* an integer becomes floating */
  KIT_CHECK_EQ(3, real_of(hide(-3)), -3);
  /* and the other way */
  KIT_CHECK_EQ(4, wide_of(hide_d(-7.9)), -7);
  /* a float becomes a double */
  KIT_CHECK_EQ(5, real_of(hide_f(0.75f)), 0.75);
  /* a double is rounded to a float */
  KIT_CHECK_EQ(6, single_of(hide_d(16777217)), 16777216);
  int n = hide(1);
  /* a parameter is an object of its own */
  KIT_CHECK(7, changes_its_copy(n) == 2 && n == 1);
  return KIT_PASS;
}
