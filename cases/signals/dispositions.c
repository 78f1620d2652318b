/* What rt_sigaction stores, gives back and refuses. */
// kit[boards]: skip needs Linux
#include "../support/signals.h"

static struct sigaction action_of(int number) {
  struct sigaction action;
  SET_ACTION(number, NULL, &action);
  return action;
}

int test_main(void) {
  handle_masked(SIGUSR1, record, SA_RESTART | SA_RESETHAND, set_of(SIGUSR2, SIGRT));
  struct sigaction stored = action_of(SIGUSR1);
  /* the handler and flags come back */
  KIT_CHECK(1, stored.run == record && stored.flags & SA_RESTART);
  /* and the mask */
  KIT_CHECK(2, has(stored.mask, SIGUSR2) && has(stored.mask, SIGRT));
  send(SIGUSR1);
  /* SA_RESETHAND serves one signal */
  KIT_CHECK(3, deliveries == 1 && action_of(SIGUSR1).run == SIG_DFL);

  handle(SIGUSR2, record, 0);
  change_mask(SIG_BLOCK, SIGUSR2, 0);
  send(SIGUSR2);
  handle(SIGUSR2, SIG_IGN, 0);
  /* ignoring a signal discards one that waits */
  KIT_CHECK(4, !is_pending(SIGUSR2));
  /* SIGKILL takes no handler */
  KIT_CHECK_EQ(5, SET_ACTION(SIGKILL, &stored, NULL), -EINVAL);
  /* nor does an unknown number */
  KIT_CHECK_EQ(6, SET_ACTION(200, &stored, NULL), -EINVAL);
  return KIT_PASS;
}
