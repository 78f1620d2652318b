/* While a handler runs, its own signal waits. Its return restores the mask. */
// kit[boards]: skip needs Linux
#include "../support/signals.h"

static volatile int trail, depth, resent;

static void mark(int digit) { trail = trail * 10 + digit; }

HANDLER(inner) { mark(2); }

HANDLER(outer) {
  mark(1);
  send(SIGUSR2);
  change_mask(SIG_BLOCK, SIGPIPE, 0);
  mark(3);
}

HANDLER(again) {
  mark(++depth);
  if (!resent++) send(number);
  depth--;
}

static int trail_of(handler *run, unsigned flags) {
  trail = resent = 0;
  handle(SIGUSR1, run, flags);
  send(SIGUSR1);
  return trail;
}

int test_main(void) {
  change_mask(SIG_SETMASK, 0, 0);
  handle(SIGUSR2, inner, 0);
  /* another signal interrupts a handler */
  KIT_CHECK_EQ(1, trail_of(outer, 0), 123);
  /* even the handler's own changes are undone */
  KIT_CHECK(2, !is_blocked(SIGUSR1) && !is_blocked(SIGPIPE));
  /* the same signal waits for the return */
  KIT_CHECK_EQ(3, trail_of(again, 0), 11);
  /* unless the handler lets it in */
  KIT_CHECK_EQ(4, trail_of(again, SA_NODEFER), 12);
  return KIT_PASS;
}
