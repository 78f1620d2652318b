/* rt_sigsuspend and ppoll wait under a mask of their own, and rt_sigtimedwait needs no handler. */
// kit[boards]: skip needs Linux
#include "../support/signals.h"

int test_main(void) {
  struct sigset none = set_of(0, 0), wanted = set_of(SIGUSR1, SIGRT);
  struct timespec no_time = {0, 0}, minute = {60, 0};
  struct siginfo info;
  handle(SIGUSR1, record, 0);
  handle(SIGRT, record, 0);
  change_mask(SIG_BLOCK, SIGUSR1, SIGRT);
  send(SIGUSR1);
  /* one that waits ends it */
  KIT_CHECK(1, SYS(rt_sigsuspend, &none, SET_SIZE) == -EINTR && deliveries == 1);
  /* the old mask is back afterwards */
  KIT_CHECK(2, is_blocked(SIGUSR1));
  send(SIGRT);
  /* so for ppoll */
  KIT_CHECK(3, SYS(ppoll, NULL, 0, &minute, &none, SET_SIZE) == -EINTR && deliveries == 2);
  /* which also restores the mask */
  KIT_CHECK(4, is_blocked(SIGRT));

  /* nothing waits */
  KIT_CHECK_EQ(5, SYS(rt_sigtimedwait, &wanted, &info, &no_time, SET_SIZE), -EAGAIN);
  SYS(kill, SYS(getpid), SIGUSR1);
  /* a signal is taken */
  KIT_CHECK_EQ(6, SYS(rt_sigtimedwait, &wanted, &info, &no_time, SET_SIZE), SIGUSR1);
  /* with its details */
  KIT_CHECK(7, info.number == SIGUSR1 && info.pid == SYS(getpid));
  /* in place of its delivery */
  KIT_CHECK(8, deliveries == 2 && !is_pending(SIGUSR1));
  return KIT_PASS;
}
