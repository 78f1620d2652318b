// A program starts rounding to nearest, with no trap and no flushing to zero (C11 F.8.3), and a
// new thread inherits that (C11 7.6).
// kit[avr]: skip needs a 64-bit double
#include <kit/check.h>
#include <kit/thread.h>

static volatile double one = 1, zero = 0, half_ulp = 0x1p-53, smallest_normal = 0x1p-1022;
static volatile float smallest_float = 0x1p-149f;

static int check(void *unused) {
  (void)unused;

  // A tie goes to the even neighbour, which is below for one and above for the other.
  KIT_CHECK_EQ(1, one + half_ulp, 1.0);
  KIT_CHECK_EQ(2, one + 3 * half_ulp, 1 + 0x1p-51);

  // A subnormal result is kept, and a subnormal operand counts.
  KIT_CHECK_EQ(3, smallest_normal / 4, 0x1p-1024);
  KIT_CHECK_EQ(4, smallest_float * 0x1p100f, 0x1p-49f);

  // Division by zero gives a value, not a signal.
  KIT_CHECK_EQ(5, one / zero, __builtin_inf());
  return 0;
}

int test_main(void) {
  check(0);
#ifdef __linux__
  kit_thread_join(kit_thread_spawn(check, 0));
#endif
  return KIT_PASS;
}
