// kit_exit in any thread ends the whole program with that status, while others wait or run.
// kit[boards]: skip needs threads
#include "gate.h"
#include <kit/exit.h>

static int gate;

static int spin(void *unused) {
  (void)unused;
  while (__atomic_load_n(&gate, __ATOMIC_RELAXED) == CLOSED) kit_yield();
  return 0;
}

static int end_program(void *main_thread) {
  until_waiting(main_thread);
  kit_exit(KIT_PASS);
}

int test_main(void) {
  kit_thread_spawn(spin, 0);
  kit_thread_join(kit_thread_spawn(end_program, kit_thread_self()));

  // Only the calling thread ended.
  return 1;
}
