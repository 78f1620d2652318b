/* No update is lost when threads change one counter. */
// kit: tags threads
// kit[boards]: skip needs threads
#include "../support/contention.h"

static atomic_uint added, swapped;

static void count(int thread) {
  for (int round = 0; round < ROUNDS; round++) {
    atomic_fetch_add_explicit(&added, thread + 1, memory_order_relaxed);
    unsigned seen = atomic_load_explicit(&swapped, memory_order_relaxed);
    while (!atomic_compare_exchange_weak(&swapped, &seen, seen + 1)) continue;
  }
}

int test_main(void) {
  contend(count);
  /* a relaxed addition is atomic all the same */
  KIT_CHECK_EQ(1, atomic_load(&added), ROUNDS * THREADS * (THREADS + 1) / 2);
  /* so is a compare-and-exchange loop */
  KIT_CHECK_EQ(2, atomic_load(&swapped), ROUNDS * THREADS);
  return KIT_PASS;
}
