/* The widest lock-free integer is never seen half written, even where it takes two registers. */
// kit: tags threads
// kit[boards]: skip needs threads
// kit[armel+clang>=20]: skip libgcc's 64-bit compare-and-swap may give a torn value when it fails
#include "../support/contention.h"

#if ATOMIC_LLONG_LOCK_FREE == 2
typedef u64 whole;
typedef u32 half;
#else
typedef u32 whole;
typedef u16 half;
#endif

enum { HALF_BITS = sizeof(half) * 8 };
#define BOTH_HALVES(value) ((whole)(half)(value) << HALF_BITS | (half)(value))

static _Atomic whole mirrored, sum;

static void write_and_read(int thread) {
  for (int round = 0; round < ROUNDS; round++) {
    atomic_store_explicit(&mirrored, BOTH_HALVES(round * THREADS + thread), memory_order_relaxed);
    atomic_fetch_add_explicit(&sum, (half)-1, memory_order_relaxed);
    whole seen = atomic_load_explicit(&mirrored, memory_order_relaxed);
    /* both halves come from the same store */
    KIT_CHECK(1, seen == BOTH_HALVES(seen));
  }
}

int test_main(void) {
  contend(write_and_read);
  /* nearly every addition carries into the high half, and none is lost */
  KIT_CHECK_EQ(2, atomic_load(&sum), (whole)((whole)(half)-1 * (THREADS * ROUNDS)));
  return KIT_PASS;
}
