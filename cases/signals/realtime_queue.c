/* Real-time signals queue up with their values. */
// kit[boards]: skip needs Linux
#include "../support/signals.h"

static volatile int trail;

HANDLER(note_value) {
  trail = trail * 10 + info->value;
  record(number, info, context);
}

int test_main(void) {
  handle(SIGRT, note_value, 0);
  send_value(SIGRT, 7);
  /* a signal carries a value */
  KIT_CHECK(1, trail == 7 && last.code == SI_QUEUE && last.number == SIGRT);
  trail = 0;
  change_mask(SIG_BLOCK, SIGRT, 0);
  send_value(SIGRT, 1), send_value(SIGRT, 2), send_value(SIGRT, 3);
  change_mask(SIG_UNBLOCK, SIGRT, 0);
  /* none is lost, and they keep their order */
  KIT_CHECK_EQ(2, trail, 123);
  return KIT_PASS;
}
