// Threads jump at the same time, each within its own stack, and keep their thread pointers.
// kit[boards]: skip needs threads
#include "../threads/gate.h"
#include <kit/setjmp.h>

enum { THREADS = 3 };
static int gate;
static _Thread_local volatile int own_number;

// Every thread has called setjmp before any calls longjmp.
NOINLINE static void wait_and_jump(jmp_buf place) {
  kit_wait(&gate, CLOSED);
  longjmp(place, 1);
}

static int worker(void *argument) {
  jmp_buf place;
  volatile int number = *(const int *)argument;
  if (setjmp(place) == 0) {
    own_number = number;
    wait_and_jump(place);
  }

  // The frame and the thread-local variable belong to the same thread.
  KIT_CHECK_EQ(1, own_number, number);
  return number;
}

int test_main(void) {
  static int numbers[THREADS] = {10, 20, 30};
  kit_thread *threads[THREADS];
  for (int i = 0; i < THREADS; i++) threads[i] = kit_thread_spawn(worker, &numbers[i]);
  for (int i = 0; i < THREADS; i++) until_waiting(threads[i]);
  open_gate(&gate);

  // Each came back to its own call.
  for (int i = 0; i < THREADS; i++) KIT_CHECK_EQ(2, kit_thread_join(threads[i]), numbers[i]);
  return KIT_PASS;
}
