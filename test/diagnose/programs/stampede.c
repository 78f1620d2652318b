// kit: hosted
#include <pthread.h>
#include "common.h"

/* Eight threads fault at once. */
static pthread_barrier_t gate;
FRAME static void *runner(void *unused) { pthread_barrier_wait(&gate); FAULT(); return unused; }
int main(void) {
  pthread_t threads[8];
  pthread_barrier_init(&gate, 0, 8);
  for (int index = 0; index < 8; index++) pthread_create(&threads[index], 0, runner, 0);
  pthread_join(threads[0], 0);
  return 0;
}
