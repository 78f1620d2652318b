// kit: hosted
#include <pthread.h>
#include <setjmp.h>
#include <signal.h>
#include <unistd.h>
#include "common.h"

/* The first fault is handled, so the second is the one to report. */
static sigjmp_buf recovery;
static void recover(int number) { signal(number, SIG_DFL); siglongjmp(recovery, 1); }
static void *idle(void *unused) { for (;;) pause(); }
FRAME static void harmless(void) { FAULT(); }
FRAME static void fatal(void) { sink = *nowhere; }
int main(void) {
  pthread_t thread;
  pthread_create(&thread, 0, idle, 0);
  signal(SIGSEGV, recover);
  if (sigsetjmp(recovery, 1) == 0) harmless();
  fatal();
  return 0;
}
