/* Threads that each own one byte of a word do not disturb each other (C17 3.14). */
// kit: tags threads
// kit[boards]: skip needs threads
// kit[armel+clang+!O0]: xfail clang and libgcc extend a narrow result of an atomic operation differently
#include "../support/contention.h"

static _Alignas(4) atomic_uchar counters[THREADS];

/* Zero-width fields make each of these a memory location of its own. */
static struct {
  unsigned a : 7, : 0, b : 7, : 0;
  u8 c, d;
} plain;

static void count(int thread) {
  for (int round = 0; round < ROUNDS; round++) {
    u8 expected = round;
    /* the thread's byte holds what the thread left there */
    KIT_CHECK(1, atomic_fetch_add(&counters[thread], 1) == expected);
    if (thread == 0) plain.a++;
    if (thread == 1) plain.b++;
    if (thread == 2) plain.c++;
    if (thread == 3) plain.d++;
    ESCAPE(&plain);
  }
}

int test_main(void) {
  contend(count);
  /* a store to a bit-field does not write back its neighbours */
  KIT_CHECK(2, plain.a == ROUNDS % 128 && plain.b == ROUNDS % 128);
  /* nor does a store to a plain byte */
  KIT_CHECK(3, plain.c == ROUNDS % 256 && plain.d == ROUNDS % 256);
  return KIT_PASS;
}
