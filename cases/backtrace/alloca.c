// Frames whose size is known only at run time.
// kit[avr]: skip AVR has no __kit_backtrace
#include "callers.h"

static char *volatile escape;
static volatile int small = 1, large = 70001, rounds = 5;

NOINLINE static int with_alloca(int size) {
  ENTER();
  escape = __builtin_alloca(size);
  return leave(count_right_callers());
}

NOINLINE static int with_alloca_in_loop(void) {
  ENTER();
  for (int i = 1; i <= rounds; i++) escape = __builtin_alloca(24 * i);
  return leave(with_alloca(small));
}

// A fixed size, but outside the entry block: this moves the stack as a prologue does.
NOINLINE static int with_late_alloca(void) {
  ENTER();
  if (small) escape = __builtin_alloca(256);
  return leave(count_right_callers());
}

NOINLINE static int with_array(int size) {
  ENTER();
  char array[size + 1];
  escape = array;
  return leave(size > 1 ? with_array(size / 300) : count_right_callers());
}

int test_main(void) {
  ENTER();

  // One block, small or beyond what 16 bits can count.
  KIT_CHECK_EQ(1, with_alloca(small), 3);
  KIT_CHECK_EQ(2, with_alloca(large), 3);

  // Several blocks in one frame, above another such frame.
  KIT_CHECK_EQ(3, with_alloca_in_loop(), 4);

  // A block that only one path allocates.
  KIT_CHECK_EQ(4, with_late_alloca(), 3);

  // One function with variable-length arrays of 70002, 234 and 1 bytes.
  KIT_CHECK_EQ(5, with_array(large), 5);
  return KIT_PASS;
}
