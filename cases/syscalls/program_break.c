/* brk moves the end of the heap, and returns where the end then is. */
// kit[boards]: skip needs Linux
#include "../support/linux.h"

static u8 *move_break(const void *wanted) { return (u8 *)SYS(brk, wanted); }

int test_main(void) {
  u8 *start = (u8 *)(((uword)move_break(NULL) + BLOCK - 1) & -(uword)BLOCK);
  /* the end is not rounded */
  KIT_CHECK_EQ(1, move_break(start + 2 * BLOCK + 3), start + 2 * BLOCK + 3);
  /* new memory is zero */
  KIT_CHECK(2, start[0] == 0 && start[2 * BLOCK + 2] == 0);
  start[0] = start[BLOCK] = 7;
  /* a refusal gives the present end */
  KIT_CHECK_EQ(3, move_break((void *)1), start + 2 * BLOCK + 3);
  /* the heap can shrink */
  KIT_CHECK_EQ(4, move_break(start + BLOCK), start + BLOCK);
  move_break(start + 2 * BLOCK);
  /* a page that was given back returns as zeros */
  KIT_CHECK(5, start[0] == 7 && start[BLOCK] == 0);
  return KIT_PASS;
}
