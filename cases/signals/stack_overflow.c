/* A thread that has run out of stack can still handle the fault, on an alternate stack. */
// kit[boards]: skip needs Linux
#include "../support/signals.h"
#include <kit/setjmp.h>
#include <kit/thread.h>

static jmp_buf rescue;
static volatile uword deepest;

HANDLER(escape) {
  record(number, info, context);
  longjmp(rescue, 1);
}

static NOINLINE void descend(void) {
  char frame[1000];
  frame[0] = 0;
  ESCAPE(frame);
  deepest = (uword)frame;
  if (OPAQUE(1)) descend();
  ESCAPE(frame);
}

static int overflow_twice(void *room) {
  SYS(sigaltstack, (&(struct stack){.start = room, .size = 2 * BLOCK}), NULL);
  if (!setjmp(rescue)) descend();
  if (!setjmp(rescue)) descend();
  return 0;
}

int test_main(void) {
  handle(SIGSEGV, escape, SA_ONSTACK | SA_NODEFER);
  kit_thread_join(kit_thread_spawn(overflow_twice, map_blocks(2, MAP_PRIVATE, -1, 0)));
  /* a jump out of the handler frees the alternate stack for the next */
  KIT_CHECK_EQ(1, deliveries, 2);
  /* the fault is at the stack's end */
  KIT_CHECK_LT(2, deepest - (uword)last.address + BLOCK, 2 * BLOCK);
  return KIT_PASS;
}
