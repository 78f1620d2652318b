// A call that never returns can be a function's last instruction, so that its return address lies
// in the next function. Such a function need not save registers either.
// kit[avr]: skip AVR has no __kit_backtrace
#include "callers.h"
#include <kit/exit.h>

NOINLINE _Noreturn static void finish(void) {
  ENTER();

  // The capturing function, finish, give_up and test_main.
  KIT_CHECK_EQ(1, count_right_callers(), 4);
  kit_exit(KIT_PASS);
}

NOINLINE _Noreturn static void give_up(void) {
  ENTER();
  finish();
}

int test_main(void) {
  ENTER();
  give_up();
}
