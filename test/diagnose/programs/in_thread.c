// kit: hosted
#include <pthread.h>
#include <unistd.h>
#include "common.h"

FRAME static void poke(void) { FAULT(); }
FRAME static void *helper(void *unused) { usleep(100000); poke(); return unused; }
int main(void) {
  pthread_t thread;
  pthread_create(&thread, 0, helper, 0);
  pthread_join(thread, 0);
  return 0;
}
