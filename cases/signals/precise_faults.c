/* At a fault, all that came before has happened and nothing after it, and registers survive. */
// kit[boards]: skip needs Linux
#include "../support/signals.h"

static u8 *block;
static volatile int before, after, before_at_fault, after_at_fault;

HANDLER(repair) {
  before_at_fault = before, after_at_fault = after;
  deliveries++;
  SYS(mprotect, block + BLOCK, BLOCK, PROT_READ_WRITE);
}

/* With optimization, the sum stays in a register and the loop has no branch but its own. */
static NOINLINE u32 walk(volatile u32 *cells, int count) {
  u32 whole = 0;
  for (int i = 1; i <= count; i++) {
    whole += i;
    before = i;
    *cells++ = whole;
    after = i;
  }
  return whole;
}

int test_main(void) {
  block = map_blocks(2, MAP_PRIVATE, -1, 0);
  SYS(mprotect, block + BLOCK, BLOCK, PROT_NONE);
  handle(SIGSEGV, repair, 0);
  u32 *edge = (u32 *)(block + BLOCK);
  u32 total = walk(edge - 60, OPAQUE(100));
  /* the store before the fault has happened */
  KIT_CHECK(1, deliveries == 1 && before_at_fault == 61);
  /* the one after it has not */
  KIT_CHECK_EQ(2, after_at_fault, 60);
  /* the store is repeated with the same operands */
  KIT_CHECK_EQ(3, edge[0], 61 * 62 / 2);
  /* and nothing else is */
  KIT_CHECK_EQ(4, total, 5050);
  return KIT_PASS;
}
