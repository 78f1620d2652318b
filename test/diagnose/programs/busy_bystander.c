// kit: hosted
#include <pthread.h>
#include "common.h"

static volatile int is_busy;
FRAME static void churn(void) { for (;;) is_busy = 1; }
FRAME static void *bystander(void *unused) { churn(); return unused; }
int main(void) {
  pthread_t thread;
  pthread_create(&thread, 0, bystander, 0);
  while (!is_busy) {}
  FAULT();
  return 0;
}
