// The contract of __kit_backtrace, seen from the bottom of a recursion of known depth.
// kit[avr]: skip AVR has no __kit_backtrace
#include <kit/backtrace.h>
#include <kit/check.h>

enum { LEVELS = 5, ROOM = 32 };

struct trace {
  void *frames[ROOM];
  int count;
};

static struct trace whole, without_two, first_three;

// The addition after the call keeps each level's frame alive.
__attribute__((noinline)) static int descend(int levels_left) {
  if (levels_left > 0) return descend(levels_left - 1) + 1;
  whole.count = __kit_backtrace(whole.frames, ROOM, 0);
  without_two.count = __kit_backtrace(without_two.frames, ROOM, 2);
  first_three.count = __kit_backtrace(first_three.frames, 3, 0);
  return 0;
}

int test_main(void) {
  static volatile int levels = LEVELS;
  void *here[ROOM];
  int depth_here = __kit_backtrace(here, ROOM, 0);
  descend(levels);

  // The trace has one address for each call of descend, on top of those seen from here.
  KIT_CHECK_EQ(1, whole.count, depth_here + LEVELS + 1);

  // No address is null.
  for (int i = 0; i < whole.count; i++) KIT_CHECK(2, whole.frames[i] != 0);

  // All recursive calls return to one place, which is not where the capture returns to.
  for (int i = 2; i <= LEVELS; i++) KIT_CHECK_EQ(3, whole.frames[i], whole.frames[1]);
  KIT_CHECK_NE(4, whole.frames[0], whole.frames[1]);

  // Skipping two drops the two innermost addresses and keeps the rest in order.
  KIT_CHECK_EQ(5, without_two.count, whole.count - 2);
  for (int i = 0; i < without_two.count; i++)
    KIT_CHECK_EQ(6, without_two.frames[i], whole.frames[i + 2]);

  // A limit of three stores three, and nothing after them.
  KIT_CHECK_EQ(7, first_three.count, 3);
  KIT_CHECK(8, first_three.frames[3] == 0);

  // With no room or no buffer, nothing is stored.
  KIT_CHECK_EQ(9, __kit_backtrace(here, 0, 0), 0);
  KIT_CHECK_EQ(10, __kit_backtrace(0, ROOM, 0), 0);
  return KIT_PASS;
}
