#define _GNU_SOURCE
#include <assert.h>
#include <dlfcn.h>
#include <link.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include "../common.h"

#define SCENARIO(name) FRAME void name(void)

static inline __attribute__((always_inline)) void poke(void) { FAULT(); }
SCENARIO(crashes) { poke(); STAY(); }

SCENARIO(measures) { sink = strlen((const char *)nowhere); }
SCENARIO(copies) { static char to[999]; memcpy(to, nowhere, 900 + sink); sink = to[sink]; }
SCENARIO(prints) { printf("%d %s\n", 1, (const char *)nowhere + 1); STAY(); }
SCENARIO(aborts) { abort(); }
SCENARIO(asserts) { assert(sink == 42); }
SCENARIO(frees_twice) { static void *volatile block; block = malloc(24); free(block); free(block); STAY(); }
SCENARIO(calls_null) { ((void (*)(void))nowhere)(); STAY(); }

FRAME static int compare(const void *a, const void *b) { return FAULT(); }
SCENARIO(sorts) { int items[8] = {0}; qsort(items, 8, sizeof *items, compare); STAY(); }

FRAME static void *worker(void *unused) { usleep(50000); FAULT(); return unused; }
SCENARIO(starts_thread) { pthread_t thread; pthread_create(&thread, 0, worker, 0); pthread_join(thread, 0); STAY(); }

FRAME static void handler(int number) { FAULT(); }
SCENARIO(raises) { signal(SIGUSR1, handler); raise(SIGUSR1); STAY(); }

SCENARIO(overflows) { volatile char pad[4000]; pad[0] = 0; overflows(); sink = pad[0]; }

SCENARIO(spins) { for (;;) STAY(); }
SCENARIO(sleeps) { sleep(100); STAY(); }

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
FRAME static void *rival(void *unused) { pthread_mutex_lock(&lock); return unused; }
SCENARIO(deadlocks) {
  pthread_t thread;
  pthread_mutex_lock(&lock);
  pthread_create(&thread, 0, rival, 0);
  pthread_join(thread, 0);
  STAY();
}

/* The list starts with the program, and this library comes before the C library. */
static struct link_map *own_entry(void) {
  struct link_map *entry = _r_debug.r_map;
  while (!strstr(entry->l_name, "libscenarios")) entry = entry->l_next;
  return entry;
}
FRAME static void relink(struct link_map *entry, struct link_map *next) { entry->l_next = next; }
SCENARIO(ties_list) { relink(own_entry(), _r_debug.r_map); FAULT(); }
SCENARIO(cuts_list) { relink(own_entry()->l_prev, (struct link_map *)16); FAULT(); }

__attribute__((constructor)) FRAME static void prepare(void) { if (getenv("CRASH_EARLY")) FAULT(); }

void run_scenario(const char *name) { ((void (*)(void))dlsym(RTLD_DEFAULT, name))(); STAY(); }
