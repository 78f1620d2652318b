// One kit_wake frees every thread that waits on the word, and none that waits on its neighbour.
// kit[boards]: skip needs threads
#include "gate.h"

enum { THREADS = 12 };
static int gates[2], passed[2];

static int pass_gate(void *argument) {
  int *gate = argument;
  kit_wait(gate, CLOSED);
  __atomic_fetch_add(&passed[gate - gates], 1, __ATOMIC_SEQ_CST);
  return 0;
}

int test_main(void) {
  kit_thread *threads[THREADS];
  for (int i = 0; i < THREADS; i++) threads[i] = kit_thread_spawn(pass_gate, &gates[i % 2]);
  for (int i = 0; i < THREADS; i++) until_waiting(threads[i]);

  // All six at the first gate get through; one that is not woken is a timeout.
  open_gate(&gates[0]);
  for (int i = 0; i < THREADS; i += 2) kit_thread_join(threads[i]);
  KIT_CHECK_EQ(1, passed[0], THREADS / 2);

  // The other six still wait.
  KIT_CHECK_EQ(2, __atomic_load_n(&passed[1], __ATOMIC_SEQ_CST), 0);

  // Their own gate frees them.
  open_gate(&gates[1]);
  for (int i = 1; i < THREADS; i += 2) kit_thread_join(threads[i]);
  KIT_CHECK_EQ(3, passed[1], THREADS / 2);
  return KIT_PASS;
}
