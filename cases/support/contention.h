/* Runs one function in several threads at once. */
#ifndef SUPPORT_CONTENTION_H
#define SUPPORT_CONTENTION_H

#include "basics.h"
#include <kit/thread.h>
#include <stdatomic.h>

enum { THREADS = 4, ROUNDS = 40000 };

static void (*contender)(int thread);
static atomic_int arrived;

static int contend_when_all_arrive(void *unused) {
  (void)unused;
  int thread = arrived++;
  while (arrived < THREADS) kit_yield();
  contender(thread);
  return 0;
}

/* Calls work(0) to work(THREADS - 1), each in a thread, and waits for all of them. */
static inline void contend(void (*work)(int thread)) {
  kit_thread *threads[THREADS];
  contender = work;
  arrived = 0;
  for (int i = 0; i < THREADS; i++) {
    threads[i] = kit_thread_spawn(contend_when_all_arrive, NULL);
    /* the system lets a thread start */
    KIT_CHECK(100, threads[i] != NULL);
  }
  for (int i = 0; i < THREADS; i++) kit_thread_join(threads[i]);
}

#endif
