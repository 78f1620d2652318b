// Ten threads park in a recursion of three functions. The main thread and every second one are
// listed at depths 0, 5 and 25.
//
// Thread n makes 2n + 7 calls: red, green, blue, red and so on. With worker and the runtime's
// frame, threads 2, 4, 6, 8 and 10 have 13, 17, 21, 25 and 29 frames, and wait in green, blue,
// red, green and blue. So depth 25 just holds thread 8, and cuts thread 10.
// kit[boards]: skip needs threads
#include "gate.h"
#include <kit/io.h>

enum { THREADS = 10 };
static int gate;

#define LEVEL(name, next) \
  NOINLINE int name(int calls_left) { \
    if (calls_left > 1) return next(calls_left - 1) + 1; \
    kit_wait(&gate, CLOSED); \
    return 1; \
  }

int red(int calls_left);
LEVEL(blue, red)
LEVEL(green, blue)
LEVEL(red, green)

int worker(void *calls) { return red(*(const int *)calls); }

int test_main(void) {
  static const int depths[] = {0, 5, 25};
  int calls[1 + THREADS], chosen_count = 0;
  kit_thread *threads[1 + THREADS], *chosen[1 + THREADS];

  threads[0] = kit_thread_self();
  for (int n = 1; n <= THREADS; n++) {
    calls[n] = 2 * n + 7;
    threads[n] = kit_thread_spawn(worker, &calls[n]);
  }
  for (int n = 1; n <= THREADS; n++) until_waiting(threads[n]);
  for (int n = 0; n <= THREADS; n += 2) chosen[chosen_count++] = threads[n];

  for (int i = 0; i < 3; i++) {
    kit_print("depth ");
    kit_print_int(depths[i]);
    kit_print("\n");
    kit_print_stacks(chosen, chosen_count, depths[i]);
  }

  // Every thread, listed or not, returns through all its calls.
  open_gate(&gate);
  for (int n = 1; n <= THREADS; n++) KIT_CHECK_EQ(1, kit_thread_join(threads[n]), calls[n]);
  return KIT_PASS;
}
