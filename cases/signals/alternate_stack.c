/* A handler runs on the alternate stack if it asks to, and the kernel knows while it does. */
// kit[boards]: skip needs Linux
#include "../support/signals.h"

enum { SS_ONSTACK = 1, SS_DISABLE = 2 };

static struct stack stack, seen;
static volatile int was_inside;
static volatile long changed;

HANDLER(look) {
  char local;
  was_inside = (uword)OPAQUE(&local) - (uword)stack.start < stack.size;
  SYS(sigaltstack, NULL, &seen);
  changed = SYS(sigaltstack, &stack, NULL);
}

int test_main(void) {
  stack = (struct stack){.start = map_blocks(2, MAP_PRIVATE, -1, 0), .size = 2 * BLOCK};
  /* there is none at first */
  KIT_CHECK(1, SYS(sigaltstack, &stack, &seen) == 0 && seen.flags == SS_DISABLE);
  handle(SIGUSR1, look, 0);
  send(SIGUSR1);
  /* a handler does not use it unasked */
  KIT_CHECK(2, !was_inside && seen.flags == 0);
  /* it can be read back */
  KIT_CHECK(3, seen.start == stack.start && seen.size == stack.size);
  handle(SIGUSR1, look, SA_ONSTACK);
  send(SIGUSR1);
  /* with SA_ONSTACK it does */
  KIT_CHECK(4, was_inside && seen.flags == SS_ONSTACK);
  /* it cannot be changed while it is in use */
  KIT_CHECK_EQ(5, changed, -EPERM);
  stack.size = 100;
  /* one too small for a frame is refused */
  KIT_CHECK_EQ(6, SYS(sigaltstack, &stack, NULL), -ENOMEM);
  return KIT_PASS;
}
