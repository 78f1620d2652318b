// Several buffers are live at once, as in exception handling: a jump goes to the one that it names.
// kit[avr]: skip its four buffers of 1 KB do not fit on the stack
#include <kit/check.h>
#include <kit/setjmp.h>

enum { LEVELS = 4 };
static jmp_buf *handlers[LEVELS];
static char events[32];
static int event_count, first_target, passes_on;

static void note(char event) { events[event_count++] = event; }

// Notes a capital when a level catches a jump, and a small letter when it returns.
__attribute__((noinline)) static void enter(int level) {
  jmp_buf handler;
  handlers[level] = &handler;
  if (setjmp(handler) == 0) {
    if (level == LEVELS - 1) longjmp(*handlers[first_target], 1);
    enter(level + 1);
  } else {
    note('A' + level);
    if (passes_on && level > 0) longjmp(*handlers[level - 1], 1);
  }
  note('a' + level);
}

static const char *run(int target, int pass_on) {
  event_count = 0;
  first_target = target;
  passes_on = pass_on;
  enter(0);
  note(0);
  return events;
}

int test_main(void) {
  // To the innermost handler: every level then returns.
  KIT_CHECK_STR(1, run(3, 0), "Ddcba");

  // Past two handlers, which see nothing.
  KIT_CHECK_STR(2, run(1, 0), "Bba");

  // From each handler on to the next.
  KIT_CHECK_STR(3, run(3, 1), "DCBAa");
  return KIT_PASS;
}
