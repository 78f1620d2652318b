// The trace of a waiting thread starts at its call of kit_wait, and has its true return addresses.
// kit[boards]: skip needs threads
#include "gate.h"

static int gate;
static void *returns_to[3];

NOINLINE static void inner(void) {
  returns_to[0] = __builtin_return_address(0);
  kit_wait(&gate, CLOSED);
}

NOINLINE static void outer(void) {
  returns_to[1] = __builtin_return_address(0);
  inner();
}

static int worker(void *unused) {
  (void)unused;
  returns_to[2] = __builtin_return_address(0);
  outer();
  return 7;
}

int test_main(void) {
  void *trace[8], *cut[3] = {0};
  kit_thread *thread = kit_thread_spawn(worker, 0);
  until_waiting(thread);

  // One address in inner, then the return addresses of inner, outer and worker.
  KIT_CHECK_EQ(1, kit_thread_backtrace(thread, trace, 8), 4);
  for (int i = 0; i < 3; i++) KIT_CHECK_EQ(2, trace[i + 1], returns_to[i]);

  // A limit keeps the innermost, and writes nothing after them.
  KIT_CHECK_EQ(3, kit_thread_backtrace(thread, cut, 2), 2);
  KIT_CHECK(4, cut[0] == trace[0] && cut[1] == trace[1] && cut[2] == 0);
  KIT_CHECK_EQ(5, kit_thread_backtrace(thread, cut, 0), 0);

  // A thread's trace of itself starts at this call.
  KIT_CHECK_EQ(6, kit_thread_backtrace(kit_thread_self(), trace, 8), 2);
  KIT_CHECK_EQ(7, trace[1], __builtin_return_address(0));

  // Being read did the thread no harm.
  open_gate(&gate);
  KIT_CHECK_EQ(8, kit_thread_join(thread), 7);
  return KIT_PASS;
}
