// kit: hosted
#include <pthread.h>
#include <unistd.h>
#include "common.h"

static int ends[2];
FRAME static void *writer(void *unused) { usleep(100000); sink = write(ends[1], "x", 1); return unused; }
int main(void) {
  pthread_t thread;
  if (pipe(ends) != 0 || close(ends[0]) != 0) return 1;
  pthread_create(&thread, 0, writer, 0);
  pthread_join(thread, 0);
  return 0;
}
