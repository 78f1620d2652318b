/* Plain data written before a release is visible after the matching acquire (C17 7.17.4). */
// kit: tags threads
// kit[boards]: skip needs threads
#include "../support/contention.h"

enum { SLOTS = 4096, MESSAGES = 8 * SLOTS };

/* One writer and one reader to a ring, which they go round several times. */
static struct ring {
  u32 slots[SLOTS];
  atomic_uint written, read;
} rings[THREADS / 2];

static void send(struct ring *ring) {
  for (u32 n = 0; n < MESSAGES; n++) {
    while (n - atomic_load_explicit(&ring->read, memory_order_acquire) == SLOTS) kit_yield();
    ring->slots[n % SLOTS] = ~n;
    atomic_thread_fence(memory_order_release);
    atomic_store_explicit(&ring->written, n + 1, memory_order_relaxed);
  }
}

static void receive(struct ring *ring) {
  for (u32 n = 0; n < MESSAGES; n++) {
    while (atomic_load_explicit(&ring->written, memory_order_relaxed) == n) kit_yield();
    atomic_thread_fence(memory_order_acquire);
    /* the slot holds this message: not the one before it, and not yet the next */
    KIT_CHECK(1, ring->slots[n % SLOTS] == ~n);
    atomic_store_explicit(&ring->read, n + 1, memory_order_release);
  }
}

static void take_part(int thread) { (thread % 2 ? receive : send)(&rings[thread / 2]); }

int test_main(void) {
  contend(take_part);
  return KIT_PASS;
}
