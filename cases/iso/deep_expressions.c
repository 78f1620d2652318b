/* Expressions with more pending values than there are registers, and calls among them. */
#include "../support/iso.h"

/* Four values wait for what is nested inside. The result is 2 less than `inner` for each level. */
#define WAIT(of, inner) (of(1) - (of(2) - (of(3) - (of(4) - inner))))
#define DEEP(of) WAIT(of, WAIT(of, WAIT(of, WAIT(of, WAIT(of, WAIT(of, of(100)))))))

static volatile int ints[] = {0, 1, 2, 3, 4};
#define LOADED(n) (ints[n % 5] + n / 5 * 5)

int test_main(void) {
  /* loads, with 24 values pending */
  KIT_CHECK_EQ(1, DEEP(LOADED), 88);
  /* calls, which may change any scratch register */
  KIT_CHECK_EQ(2, DEEP(hide), 88);
  /* values that may take two registers each */
  KIT_CHECK_EQ(3, DEEP(hide_ll), 88);
  /* floating values, more than the x87 stack holds */
  KIT_CHECK_EQ(4, DEEP(hide_d), 88);
  int a = hide(3), b = hide(5);
  /* branches inside a sum */
  KIT_CHECK_EQ(5, a * b + (a < b ? hide(b) << a : 0) + (a && hide(b) % a), 56);
  return KIT_PASS;
}
