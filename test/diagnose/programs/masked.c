// kit: hosted
// kit: timeout 0.5s
#include <signal.h>
#include "common.h"

FRAME static void deaf(void) { while (sink == 0) {} }
int main(void) {
  sigset_t all;
  sigfillset(&all);
  sigprocmask(SIG_BLOCK, &all, 0);
  deaf();
  return 0;
}
