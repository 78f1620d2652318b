// Each captured address is the one that __builtin_return_address gives in that frame.
// kit[avr]: skip AVR has no __kit_backtrace
#include "callers.h"

NOINLINE static int inner(void) {
  ENTER();
  return leave(count_right_callers());
}

NOINLINE static int outer(void) {
  ENTER();
  return leave(inner());
}

int test_main(void) {
  ENTER();

  // The capturing function and test_main.
  KIT_CHECK_EQ(1, count_right_callers(), 2);

  // With one function between them, and with two.
  KIT_CHECK_EQ(2, inner(), 3);
  KIT_CHECK_EQ(3, outer(), 4);

  // The frames that have returned leave nothing behind in a later trace.
  KIT_CHECK_EQ(4, count_right_callers(), 2);
  return KIT_PASS;
}
