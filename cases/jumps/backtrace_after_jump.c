// A jump restores the chain of frames: a trace shows the target's callers and no abandoned frame.
// kit[avr]: skip AVR has no __kit_backtrace
#include "../backtrace/callers.h"
#include <kit/setjmp.h>

static jmp_buf place;
static volatile int levels = 5;

NOINLINE static int descend(void) {
  if (levels == 0) longjmp(place, 1);
  return levels-- > 0 ? descend() + 1 : 0;
}

NOINLINE static int target(void) {
  ENTER();
  if (setjmp(place) == 0) descend();
  return leave(count_right_callers());
}

int test_main(void) {
  ENTER();

  // The capturing function, target and test_main.
  KIT_CHECK_EQ(1, target(), 3);

  // This function's own frame is in order after the return.
  KIT_CHECK_EQ(2, count_right_callers(), 2);
  return KIT_PASS;
}
