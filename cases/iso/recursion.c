/* Each call of a function has its own parameters and automatic objects (C11 6.5.2.2). */
// kit[avr]: skip needs more memory than the chip has
#include "../support/iso.h"

static int fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }

static int is_odd(unsigned n);
static int is_even(unsigned n) { return n == 0 || is_odd(n - 1); }
static int is_odd(unsigned n) { return n != 0 && is_even(n - 1); }

static int divisor(int a, int b) { return b ? divisor(b, a % b) : a; }

struct link {
  const struct link *outer;
  int value;
};

static int digits_of_chain(int depth, const struct link *outer) {
  struct link own = {outer, depth};
  if (depth < 5) return digits_of_chain(depth + 1, &own);
  int digits = 0;
  for (outer = &own; outer; outer = outer->outer) digits = digits * 10 + outer->value;
  return digits;
}

int test_main(void) {
  /* the first result survives the second call */
  KIT_CHECK_EQ(1, fibonacci(hide(20)), 6765);
  /* two functions call each other */
  KIT_CHECK(2, is_even(hide_u(1000)) && is_odd(hide_u(777)));
  /* a last call can swap its parameters */
  KIT_CHECK_EQ(3, divisor(hide(1071), hide(462)), 21);
  /* it cannot reuse a frame that is pointed to */
  KIT_CHECK_EQ(4, digits_of_chain(hide(1), NULL), 54321);
  return KIT_PASS;
}
