/* Acquire and release keep plain accesses inside a critical section. */
// kit: tags threads
// kit[boards]: skip needs threads
#include "../support/contention.h"

static atomic_flag lock = ATOMIC_FLAG_INIT;
static u64 credit, debit;

static void transfer(int thread) {
  for (int round = 0; round < ROUNDS; round++) {
    while (atomic_flag_test_and_set_explicit(&lock, memory_order_acquire)) kit_yield();
    /* no other thread is half way through its update */
    KIT_CHECK(1, credit == debit);
    credit += thread + 1;
    debit += thread + 1;
    atomic_flag_clear_explicit(&lock, memory_order_release);
  }
}

int test_main(void) {
  contend(transfer);
  /* no update is lost */
  KIT_CHECK_EQ(2, credit, ROUNDS * THREADS * (THREADS + 1) / 2);
  return KIT_PASS;
}
