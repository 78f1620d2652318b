// kit_wait returns when the word differs from the value, and only then.
// kit[boards]: skip needs threads
#include "gate.h"

static int gate, has_passed;

static int pass_gate(void *unused) {
  (void)unused;
  kit_wait(&gate, CLOSED);
  __atomic_store_n(&has_passed, 1, __ATOMIC_SEQ_CST);
  return __atomic_load_n(&gate, __ATOMIC_SEQ_CST);
}

int test_main(void) {
  // With another value in the word there is nothing to wait for; a fault here is a timeout.
  kit_wait(&gate, OPEN);

  kit_thread *thread = kit_thread_spawn(pass_gate, 0);
  while (!kit_thread_is_waiting(thread) && !__atomic_load_n(&has_passed, __ATOMIC_SEQ_CST))
    kit_yield();

  // A wake without a change does not let the thread through.
  for (int i = 0; i < 20; i++) {
    kit_wake(&gate);
    kit_yield();
    KIT_CHECK_EQ(1, __atomic_load_n(&has_passed, __ATOMIC_SEQ_CST), 0);
  }

  // The thread that asks is not waiting.
  KIT_CHECK_EQ(2, kit_thread_is_waiting(kit_thread_self()), 0);

  // After a change it goes on, and sees the new value.
  open_gate(&gate);
  KIT_CHECK_EQ(3, kit_thread_join(thread), OPEN);
  return KIT_PASS;
}
