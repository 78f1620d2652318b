// Each thread has a stack of its own, with nearly all of its 1 MiB free to use.
// kit[boards]: skip needs threads
#include "gate.h"

enum { THREADS = 4, SIZE = 1000 * 1024, STRIDE = 512 };
static int gate;

static int fill_and_wait(void *argument) {
  char mark = *(const char *)argument;
  volatile char bytes[SIZE];
  for (int i = 0; i < SIZE; i += STRIDE) bytes[i] = mark;
  kit_wait(&gate, CLOSED);
  int intact = 0;
  for (int i = 0; i < SIZE; i += STRIDE) intact += bytes[i] == mark;
  return intact;
}

int test_main(void) {
  static char marks[THREADS] = {1, 2, 3, 4};
  kit_thread *threads[THREADS];
  for (int i = 0; i < THREADS; i++) threads[i] = kit_thread_spawn(fill_and_wait, &marks[i]);
  for (int i = 0; i < THREADS; i++) until_waiting(threads[i]);
  open_gate(&gate);

  // All four had filled their stacks at the same time, and none lost a byte.
  for (int i = 0; i < THREADS; i++) KIT_CHECK_EQ(1, kit_thread_join(threads[i]), SIZE / STRIDE);
  return KIT_PASS;
}
