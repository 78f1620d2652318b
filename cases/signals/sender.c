/* A handler learns which signal arrived, who sent it, and how. */
// kit[boards]: skip needs Linux
#include "../support/signals.h"

static volatile int argument;
static void *volatile given_context;

HANDLER(note_arguments) {
  argument = number, given_context = context;
  record(number, info, context);
}

int test_main(void) {
  handle(SIGUSR1, note_arguments, 0);
  handle(SIGUSR2, note_arguments, 0);
  send(SIGUSR1);
  /* a signal to the caller arrives before the call returns */
  KIT_CHECK_EQ(1, deliveries, 1);
  /* with this architecture's number */
  KIT_CHECK(2, argument == SIGUSR1 && last.number == SIGUSR1);
  /* tgkill names itself and its caller */
  KIT_CHECK(3, last.code == SI_TKILL && last.pid == SYS(getpid));
  /* the third argument is the interrupted context */
  KIT_CHECK(4, given_context != NULL);
  SYS(kill, SYS(getpid), SIGUSR2);
  /* so does kill */
  KIT_CHECK(5, argument == SIGUSR2 && last.code == SI_USER && last.pid == SYS(getpid));
  /* signal 0 sends nothing */
  KIT_CHECK(6, SYS(kill, SYS(getpid), 0) == 0 && deliveries == 2);
  return KIT_PASS;
}
