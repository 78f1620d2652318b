/* A returned value is converted to the type of its function (C11 6.8.6.4). */
// kit[16bit-int]: skip needs a 32-bit int
#include "../support/iso.h"

static unsigned char low_byte(int n) { return n; }
static short as_short(long long n) { return n; }
static long long widened(int n) { return n; }
static unsigned low_word(unsigned long long n) { return n; }
static int truncated(double x) { return x; }
static double as_real(unsigned n) { return n; }

static void leaves_early(int stop) {
  for (int i = 1;; i++) {
    if (i == stop) return;
    step(i, 0);
  }
}

int test_main(void) {
  /* a narrow result has no stray high bits */
  KIT_CHECK_EQ(1, low_byte(hide(-1)) + 1, 256);
  /* or has its sign in them */
  KIT_CHECK_EQ(2, as_short(hide_ll(-300)), -300);
  /* an int is extended */
  KIT_CHECK_EQ(3, widened(hide(-5)), -5);
  /* a high word is dropped */
  KIT_CHECK_EQ(4, low_word(hide_ull(0x1ffffffff)) + 1ULL, 0x100000000);
  /* floating */
  KIT_CHECK(5, truncated(hide_d(9.99)) == 9 && as_real(hide_u(UINT_MAX)) == 4294967295.0);
  leaves_early(hide(3));
  /* a return without a value leaves loops too */
  KIT_CHECK_EQ(6, steps(), 12);
  return KIT_PASS;
}
