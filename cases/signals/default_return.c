/* A handler that names no restorer returns through code that the kernel supplies. */
// kit[x64]: skip x86-64 always needs a restorer
// kit[x86+qemu<10]: xfail the code that qemu supplies for the return crashes
// kit[boards]: skip needs Linux
#include "../support/signals.h"

int test_main(void) {
  struct sigaction action = {.run = record, .flags = SA_SIGINFO};
  SET_ACTION(SIGUSR1, &action, NULL);
  send(SIGUSR1);
  /* the return restores the mask */
  KIT_CHECK(1, deliveries == 1 && !is_blocked(SIGUSR1));
  return KIT_PASS;
}
