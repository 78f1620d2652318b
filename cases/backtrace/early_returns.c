// A call that lies after an epilogue, or on the only path that needs a frame at all.
// kit[avr]: skip AVR has no __kit_backtrace
#include "callers.h"

static volatile int choice, sink;

NOINLINE static int after_early_return(void) {
  if (__builtin_expect(choice == 0, 1)) return -1;
  ENTER();
  return leave(count_right_callers());
}

NOINLINE static int in_switch(void) {
  ENTER();
  switch (choice) {
  case 1: return leave(count_right_callers());
  case 2: sink = 20; return leave(-1);
  case 3: return leave(after_early_return());
  case 4: sink = 40; return leave(-1);
  case 5: return leave(count_right_callers() + 100);
  default: return leave(-1);
  }
}

int test_main(void) {
  ENTER();

  // The unlikely path, which the compiler puts after the return of the likely one.
  choice = 1;
  KIT_CHECK_EQ(1, after_early_return(), 3);

  // The first, a middle and the last arm of a switch whose arms each return.
  KIT_CHECK_EQ(2, in_switch(), 3);
  choice = 3;
  KIT_CHECK_EQ(3, in_switch(), 4);
  choice = 5;
  KIT_CHECK_EQ(4, in_switch(), 103);
  return KIT_PASS;
}
