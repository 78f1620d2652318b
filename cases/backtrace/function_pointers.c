// An indirect call is another instruction, often of another length, than a direct one.
// kit[avr]: skip AVR has no __kit_backtrace
#include "callers.h"

typedef int (*step)(int);
static step volatile steps[3];

NOINLINE static int last(int unused) {
  (void)unused;
  ENTER();
  return leave(count_right_callers());
}

NOINLINE static int through_table(int index) {
  ENTER();
  return leave(steps[index](index - 1));
}

NOINLINE static int through_argument(step callback, int argument) {
  ENTER();
  return leave(callback(argument));
}

int test_main(void) {
  ENTER();
  steps[0] = last;
  steps[1] = steps[2] = through_table;

  // A callback.
  KIT_CHECK_EQ(1, through_argument(steps[0], 0), 4);

  // Three calls through a table, below a callback.
  KIT_CHECK_EQ(2, through_argument(steps[2], 2), 7);

  // The walker itself, called through a pointer.
  int (*volatile walker)(void **, int, int) = __kit_backtrace;
  void *trace[2];
  KIT_CHECK_EQ(3, walker(trace, 2, 0), 2);
  KIT_CHECK_EQ(4, trace[1], __builtin_return_address(0));
  return KIT_PASS;
}
