// A trace can be taken in a constructor, and ends at the start-up code as any other does.
// kit[avr]: skip AVR has no __kit_backtrace
#include "callers.h"

static int right_callers, depth;

__attribute__((constructor)) static void early(void) {
  ENTER();
  void *trace[32];
  depth = __kit_backtrace(trace, 32, 0);
  right_callers = leave(count_right_callers());
}

int test_main(void) {
  // The capturing function and the constructor.
  KIT_CHECK_EQ(1, right_callers, 2);

  // The walk ended by itself, not for lack of room.
  KIT_CHECK_LT(2, depth, 32);
  return KIT_PASS;
}
