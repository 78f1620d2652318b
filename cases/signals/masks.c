/* A blocked signal waits, and arrives when it is unblocked. */
// kit[boards]: skip needs Linux
#include "../support/signals.h"

int test_main(void) {
  handle(SIGUSR1, record, 0);
  handle(SIGRT, record, 0);
  change_mask(SIG_SETMASK, SIGUSR1, 0);
  struct sigset old = change_mask(SIG_BLOCK, SIGRT, SIGKILL);
  /* a change returns the mask before it */
  KIT_CHECK(1, has(old, SIGUSR1) && !has(old, SIGRT));
  /* blocking adds */
  KIT_CHECK(2, is_blocked(SIGUSR1) && is_blocked(SIGRT) && !is_blocked(SIGRT - 32));
  send(SIGUSR1), send(SIGUSR1), send(SIGRT);
  /* the signals wait */
  KIT_CHECK(3, deliveries == 0 && is_pending(SIGUSR1) && is_pending(SIGRT));
  change_mask(SIG_UNBLOCK, SIGUSR1, 0);
  /* two of an ordinary signal arrive as one */
  KIT_CHECK(4, deliveries == 1 && last.number == SIGUSR1);
  /* the other still waits */
  KIT_CHECK(5, !is_pending(SIGUSR1) && is_pending(SIGRT));
  change_mask(SIG_SETMASK, 0, 0);
  /* a new mask replaces the old */
  KIT_CHECK(6, deliveries == 2 && last.number == SIGRT);
  /* the size of a set is checked */
  KIT_CHECK_EQ(7, SYS(rt_sigprocmask, SIG_BLOCK, &old, NULL, 4), -EINVAL);
  /* and so is the operation */
  KIT_CHECK_EQ(8, SYS(rt_sigprocmask, 99, &old, NULL, SET_SIZE), -EINVAL);
  return KIT_PASS;
}
