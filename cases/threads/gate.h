// A gate keeps threads waiting until it opens.
#include <kit/check.h>
#include <kit/thread.h>

#define NOINLINE __attribute__((noinline))

enum { CLOSED, OPEN };

static inline void open_gate(int *gate) {
  __atomic_store_n(gate, OPEN, __ATOMIC_RELEASE);
  kit_wake(gate);
}

static inline void until_waiting(const kit_thread *thread) {
  while (!kit_thread_is_waiting(thread)) kit_yield();
}
