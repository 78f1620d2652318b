// kit: hosted
#include <signal.h>
#include "common.h"

FRAME static void second(int number, siginfo_t *info, void *context) { FAULT(); }
FRAME static void first(int number) { raise(SIGUSR2); STAY(); }
FRAME static void provoke(void) { raise(SIGUSR1); STAY(); }
int main(void) {
  static char spare[1 << 17];
  sigaltstack(&(stack_t){.ss_sp = spare, .ss_size = sizeof spare}, 0);
  sigaction(SIGUSR2, &(struct sigaction){.sa_sigaction = second, .sa_flags = SA_SIGINFO | SA_ONSTACK}, 0);
  signal(SIGUSR1, first);
  provoke();
  return 0;
}
