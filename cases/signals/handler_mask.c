/* The signals in a handler's mask wait until it returns. */
// kit[rv64+qemu<10,rv32+qemu<10,la64+qemu<10]: xfail qemu reads the mask one word too late
// kit[boards]: skip needs Linux
#include "../support/signals.h"

static volatile int trail;

HANDLER(note_value) { trail = trail * 10 + info->value; }

HANDLER(send_more) {
  send_value(SIGRT, 2);
  trail = 1;
}

int test_main(void) {
  handle_masked(SIGUSR1, send_more, 0, set_of(SIGRT, 0));
  handle_masked(SIGRT, note_value, 0, set_of(SIGRT + 1, 0));
  handle_masked(SIGRT + 1, note_value, 0, set_of(SIGRT, 0));
  send(SIGUSR1);
  /* the second signal arrives after the first handler has ended */
  KIT_CHECK_EQ(1, trail, 12);
  trail = 0;
  change_mask(SIG_BLOCK, SIGRT, SIGRT + 1);
  send_value(SIGRT + 1, 5), send_value(SIGRT, 4);
  change_mask(SIG_UNBLOCK, SIGRT, SIGRT + 1);
  /* of two that mask each other, the lower number arrives first */
  KIT_CHECK_EQ(2, trail, 45);
  return KIT_PASS;
}
