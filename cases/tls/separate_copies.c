// Threads that live at the same time each have their own object, which others can reach by its
// address (C11 6.2.4).
// kit[boards]: skip needs threads
#include "../threads/gate.h"

enum { THREADS = 5 };
static _Thread_local int counter = 100;
static int *addresses[THREADS], gate;

static int count(void *argument) {
  int **slot = argument;
  *slot = &counter;
  counter += slot - addresses;
  kit_wait(&gate, CLOSED);
  return counter;
}

int test_main(void) {
  kit_thread *threads[THREADS];
  for (int i = 0; i < THREADS; i++) threads[i] = kit_thread_spawn(count, &addresses[i]);
  for (int i = 0; i < THREADS; i++) until_waiting(threads[i]);

  // The main thread's copy is untouched.
  KIT_CHECK_EQ(1, counter, 100);

  for (int i = 0; i < THREADS; i++) {
    // No two have the same address.
    KIT_CHECK_NE(2, addresses[i], &counter);
    for (int j = 0; j < i; j++) KIT_CHECK_NE(3, addresses[i], addresses[j]);

    // An address leads to the copy of the thread that took it.
    KIT_CHECK_EQ(4, *addresses[i], 100 + i);
    *addresses[i] += 1000;
  }

  // Each thread sees what was written there.
  open_gate(&gate);
  for (int i = 0; i < THREADS; i++) KIT_CHECK_EQ(5, kit_thread_join(threads[i]), 1100 + i);
  return KIT_PASS;
}
