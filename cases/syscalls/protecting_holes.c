/* mprotect refuses a range that is not mapped, and does not map it. */
// kit[32bit+qemu]: xfail qemu lets mprotect succeed on a hole
// kit[boards]: skip needs Linux
#include "../support/linux.h"

int test_main(void) {
  u8 *first = map_blocks(3, MAP_PRIVATE, -1, 0), *hole = first + BLOCK;
  SYS(munmap, hole, BLOCK);
  /* a hole */
  KIT_CHECK_EQ(1, SYS(mprotect, hole, BLOCK, PROT_READ), -ENOMEM);
  /* a range with a hole in it */
  KIT_CHECK_EQ(2, SYS(mprotect, first, 3 * BLOCK, PROT_READ), -ENOMEM);
  /* the hole stays one */
  KIT_CHECK(3, !is_readable(hole));
  return KIT_PASS;
}
