/* Threads swap tokens through one slot. An exchange that is not atomic copies one and loses one. */
// kit: tags threads
// kit[boards]: skip needs threads
#include "../support/contention.h"

static atomic_uint slot, owners;
static unsigned totals[THREADS];

static void swap(int thread) {
  unsigned bit = 1u << thread, total = 0;
  for (unsigned round = 0; round < ROUNDS; round++) {
    unsigned token = round * THREADS + thread + 1;
    total += atomic_exchange(&slot, token) - token;
    /* the thread's own bit is clear before it sets it, whatever the others do to theirs */
    KIT_CHECK(1, !(atomic_fetch_or(&owners, bit) & bit));
    /* and set before it clears it */
    KIT_CHECK(2, atomic_fetch_and(&owners, ~bit) & bit);
  }
  totals[thread] = total;
}

int test_main(void) {
  contend(swap);
  unsigned balance = slot;
  for (int i = 0; i < THREADS; i++) balance += totals[i];
  /* every token that went in came out once, or is still in the slot */
  KIT_CHECK_EQ(3, balance, 0);
  return KIT_PASS;
}
