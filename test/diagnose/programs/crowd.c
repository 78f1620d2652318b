// kit: hosted
// kit: timeout 1s
#include <pthread.h>
#include <unistd.h>
#include "common.h"

/* Three threads spin and nine sleep. */
FRAME static void *spinner(void *unused) { while (sink == 0) {} return unused; }
FRAME static void *sleeper(void *unused) { for (;;) pause(); }
int main(void) {
  pthread_t thread;
  for (int index = 0; index < 12; index++) pthread_create(&thread, 0, index < 9 ? sleeper : spinner, 0);
  pthread_join(thread, 0);
  return 0;
}
