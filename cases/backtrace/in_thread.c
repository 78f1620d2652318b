// A thread's trace covers its own stack, and does not run on into that of the thread that made it.
// kit[boards]: skip needs threads
#include "callers.h"
#include <kit/thread.h>

static void *trace[32], *worker_returns_to;
static int depth;

NOINLINE static int inner(void) {
  ENTER();
  return leave(count_right_callers());
}

static int worker(void *unused) {
  (void)unused;
  worker_returns_to = ENTER();
  depth = __kit_backtrace(trace, 32, 0);
  return leave(inner());
}

int test_main(void) {
  // The capturing function, inner and worker.
  KIT_CHECK_EQ(1, kit_thread_join(kit_thread_spawn(worker, 0)), 3);

  // The trace ends with the runtime's call of the thread's function.
  KIT_CHECK_EQ(2, depth, 2);
  KIT_CHECK_EQ(3, trace[1], worker_returns_to);
  return KIT_PASS;
}
