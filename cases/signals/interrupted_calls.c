/* A handler makes a waiting system call fail with EINTR, or with SA_RESTART start again. */
// kit[boards]: skip needs Linux
#include "../support/signals.h"

static struct pipe pipe;

HANDLER(write_at_third) {
  if (++deliveries == 3) SYS(write, pipe.writer, "x", 1);
}

int test_main(void) {
  char byte = 0;
  pipe = open_pipe(0);
  handle(SIGALRM, record, 0);
  tick_every(2000);
  /* a read is interrupted */
  KIT_CHECK_EQ(1, SYS(read, pipe.reader, &byte, 1), -EINTR);

  handle(SIGALRM, record, SA_RESTART);
  struct timespec left = {-1, -1}, minute = {60, 0};
  /* a sleep is never restarted */
  KIT_CHECK_EQ(2, SYS(clock_nanosleep, CLOCK_MONOTONIC, 0, &minute, &left), -EINTR);
  /* it says what is left */
  KIT_CHECK(3, left.seconds > 0 && left.seconds <= 60 && left.nanoseconds >= 0);

  tick_every(0);
  deliveries = 0;
  handle(SIGALRM, write_at_third, SA_RESTART);
  tick_every(2000);
  /* a read is, with its arguments */
  KIT_CHECK(4, SYS(read, pipe.reader, &byte, 1) == 1 && byte == 'x');
  tick_every(0);
  return KIT_PASS;
}
