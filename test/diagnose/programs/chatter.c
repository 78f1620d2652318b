// kit: hosted
#include <pthread.h>
#include <signal.h>
#include "common.h"

/* Two threads take harmless signals at the same moments, and then the first one crashes. */
static pthread_barrier_t gate;
static void shrug(int number) {}
FRAME static void *talk(void *unused) {
  for (int round = 0; round < 3; round++) pthread_barrier_wait(&gate), raise(SIGUSR1);
  return unused;
}
FRAME static void fatal(void) { FAULT(); }
int main(void) {
  pthread_t thread;
  signal(SIGUSR1, shrug);
  pthread_barrier_init(&gate, 0, 2);
  pthread_create(&thread, 0, talk, 0);
  talk(0);
  pthread_join(thread, 0);
  fatal();
  return 0;
}
