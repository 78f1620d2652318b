/* What a child inherits of its parent's signals, and how the parent learns of its end. */
// kit[boards]: skip needs Linux
#include "../support/signals.h"

int test_main(void) {
  struct siginfo info;
  struct sigset during = set_of(SIGUSR1, 0);
  handle(SIGCHLD, record, 0);
  handle(SIGUSR1, record, 0);
  change_mask(SIG_BLOCK, SIGCHLD, SIGUSR1);
  send(SIGUSR1);
  int child = fork_process();
  if (child == 0) SYS(exit_group, 20 + 2 * is_blocked(SIGUSR1) + is_pending(SIGUSR1));
  SYS(rt_sigsuspend, &during, SET_SIZE);
  /* SIGCHLD names it */
  KIT_CHECK(1, last.number == SIGCHLD && last.pid == child && last.code == CLD_EXITED);
  /* it had the mask, but not the signal that waited */
  KIT_CHECK_EQ(2, last.status, 22);
  wait_for(child, &info, 0);

  handle(SIGUSR2, SIG_DFL, 0);
  child = fork_process();
  if (child == 0) send(SIGUSR2), SYS(exit_group, 0);
  wait_for(child, &info, 0);
  /* a signal with no handler ends it */
  KIT_CHECK(3, info.code == CLD_KILLED && info.status == SIGUSR2);
  return KIT_PASS;
}
