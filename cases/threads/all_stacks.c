// The stacks of all threads, whatever they are doing: printing, waiting, joining or running.
// The expected output lists them in the order in which they were started.
// kit[boards]: skip needs threads
// kit[armel+clang<19]: skip each atomic load is a call, which the running thread's stack would show
#include "gate.h"

static int gate, is_spinning;
static volatile int calls;

NOINLINE void count_call(void) { calls++; }

// The calls on both sides give this function a frame for the whole loop.
NOINLINE void spin(void) {
  count_call();
  __atomic_store_n(&is_spinning, 1, __ATOMIC_RELEASE);
  while (__atomic_load_n(&gate, __ATOMIC_RELAXED) == CLOSED) continue;
  count_call();
}

int returner(void *argument) { return argument != 0; }

int waiter(void *argument) {
  kit_wait(&gate, CLOSED);
  return argument != 0;
}

int joiner(void *thread) { return kit_thread_join(thread) + 1; }

int spinner(void *argument) {
  spin();
  return argument != 0;
}

int test_main(void) {
  // Thread 1 has been joined, so it is not listed.
  kit_thread_join(kit_thread_spawn(returner, 0));
  kit_thread *waiting = kit_thread_spawn(waiter, 0);
  kit_thread *joining = kit_thread_spawn(joiner, waiting);
  kit_thread *running = kit_thread_spawn(spinner, &gate);
  until_waiting(waiting);
  until_waiting(joining);
  while (!__atomic_load_n(&is_spinning, __ATOMIC_ACQUIRE)) kit_yield();

  kit_print_stacks(0, 0, 10);

  // All of them go on as if nothing had happened.
  open_gate(&gate);
  KIT_CHECK_EQ(1, kit_thread_join(joining), 1);
  KIT_CHECK_EQ(2, kit_thread_join(running), 1);
  return KIT_PASS;
}
