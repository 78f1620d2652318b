// Holds a captured trace against the return addresses that the compiler itself knows.
#include <kit/backtrace.h>
#include <kit/check.h>

#define NOINLINE __attribute__((noinline))

static void *callers[64];
static int caller_count;

// Each function on the way down starts with ENTER() and returns through leave(). The work after
// its call also keeps that from becoming a tail call.
#define ENTER() (callers[caller_count++] = __builtin_return_address(0))

static inline int leave(int result) {
  caller_count--;
  return result;
}

// Captures a trace, and counts how many of the functions that have entered, innermost first, it
// shows with the right return address. This function is one of them.
NOINLINE static int count_right_callers(void) {
  ENTER();
  void *trace[64];
  int length = __kit_backtrace(trace, 64, 0), right = 0;
  // trace[0] lies in this function, so its own return address is trace[1].
  while (right < caller_count && right + 1 < length &&
         trace[right + 1] == callers[caller_count - 1 - right])
    right++;
  return leave(right);
}
