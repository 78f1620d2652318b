// kit: hosted
#include <sys/time.h>
#include "common.h"

FRAME static void dawdle(void) { while (sink == 0) {} }
int main(void) {
  setitimer(ITIMER_REAL, &(struct itimerval){.it_value.tv_usec = 200000}, 0);
  dawdle();
  return 0;
}
