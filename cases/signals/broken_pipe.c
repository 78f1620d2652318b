/* A write that nobody can read both raises SIGPIPE and fails. */
// kit[boards]: skip needs Linux
#include "../support/signals.h"

int test_main(void) {
  struct pipe pipe = open_pipe(0);
  handle(SIGPIPE, record, SA_RESTART);
  /* with a reader there is none */
  KIT_CHECK(1, SYS(write, pipe.writer, "x", 1) == 1 && deliveries == 0);
  SYS(close, pipe.reader);
  /* the call's result survives the handler */
  KIT_CHECK_EQ(2, SYS(write, pipe.writer, "x", 1), -EPIPE);
  /* which ran once */
  KIT_CHECK(3, deliveries == 1 && last.number == SIGPIPE);
  handle(SIGPIPE, SIG_IGN, 0);
  /* ignored, it only fails */
  KIT_CHECK(4, SYS(write, pipe.writer, "x", 1) == -EPIPE && deliveries == 1);
  return KIT_PASS;
}
