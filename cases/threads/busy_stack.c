// A running thread can be traced again and again, in a system call too, and is none the worse.
// kit[boards]: skip needs threads
#include "gate.h"

static int gate;
static void *worker_returns_to;
static _Thread_local volatile int own_mark = 1;

NOINLINE static int keep_busy(void) {
  long long rounds = 0;
  double halves = 0;
  while (__atomic_load_n(&gate, __ATOMIC_RELAXED) == CLOSED) {
    rounds++;
    halves += 0.5;
    kit_yield();
  }
  return (double)(int)rounds == 2 * halves;
}

static int worker(void *unused) {
  (void)unused;
  own_mark = 2;
  __atomic_store_n(&worker_returns_to, __builtin_return_address(0), __ATOMIC_RELEASE);
  int sums_agree = keep_busy();

  // Its registers and its thread pointer have survived.
  KIT_CHECK(3, sums_agree);
  KIT_CHECK_EQ(4, own_mark, 2);
  return 0;
}

int test_main(void) {
  kit_thread *thread = kit_thread_spawn(worker, 0);
  while (!__atomic_load_n(&worker_returns_to, __ATOMIC_ACQUIRE)) kit_yield();

  int complete = 0;
  for (int round = 0; round < 200 && complete < 5; round++) {
    void *trace[16];
    int count = kit_thread_backtrace(thread, trace, 16);

    // There is always the interrupted instruction, and the walk ends by itself.
    KIT_CHECK(1, count >= 1 && count < 16);
    complete += trace[count - 1] == worker_returns_to;
    kit_yield();
  }

  // Outside prologues and epilogues, where it spends little time, the trace reaches its start.
  KIT_CHECK_EQ(2, complete, 5);
  open_gate(&gate);
  kit_thread_join(thread);
  return KIT_PASS;
}
