// kit: hosted
// kit: timeout 1s
#include <pthread.h>
#include "common.h"

static pthread_mutex_t left = PTHREAD_MUTEX_INITIALIZER, right = PTHREAD_MUTEX_INITIALIZER;
static pthread_barrier_t both_hold_one;
FRAME static void take(pthread_mutex_t *first, pthread_mutex_t *second) {
  pthread_mutex_lock(first);
  pthread_barrier_wait(&both_hold_one);
  pthread_mutex_lock(second);
  STAY();
}
FRAME static void *rival(void *unused) { take(&right, &left); return unused; }
int main(void) {
  pthread_t thread;
  pthread_barrier_init(&both_hold_one, 0, 2);
  pthread_create(&thread, 0, rival, 0);
  take(&left, &right);
  return 0;
}
