// The walk has no depth limit of its own, and crosses many pages of stack.
// kit[avr]: skip AVR has no __kit_backtrace
#include <kit/backtrace.h>
#include <kit/check.h>

enum { LEVELS = 3000, ROOM = LEVELS + 16 };

static void *trace[ROOM], *returns_to[LEVELS];
static volatile int unwound;

// Two call sites in a pattern of three, so that a dropped or doubled frame shifts the rest.
__attribute__((noinline)) static int descend(int level) {
  int count;
  returns_to[level] = __builtin_return_address(0);
  if (level == 0) return __kit_backtrace(trace, ROOM, 0);
  if (level % 3 == 0) count = descend(level - 1), unwound += 1;
  else count = descend(level - 1), unwound ^= 2;
  return count;
}

int test_main(void) {
  int depth_here = __kit_backtrace(trace, ROOM, 0);

  // There is one more address for each level.
  KIT_CHECK_EQ(1, descend(LEVELS - 1), depth_here + LEVELS);

  // Each is the return address of its level.
  for (int level = 0; level < LEVELS; level++) KIT_CHECK_EQ(2, trace[level + 1], returns_to[level]);
  return KIT_PASS;
}
