/* SIGSEGV tells a page that forbids the access from one that is not there. */
// kit[ppc+qemu,ppc64+qemu,ppc64le+qemu]: xfail qemu always gives SEGV_MAPERR
// kit[boards]: skip needs Linux
#include "../support/signals.h"

enum { SEGV_MAPERR = 1, SEGV_ACCERR = 2 };

static u8 *block;

HANDLER(replace) {
  record(number, info, context);
  map(block, BLOCK, PROT_READ_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED, -1, 0);
}

static int cause_of_store(void) {
  *(volatile u8 *)block = 1;
  ESCAPE(&last);
  return last.code;
}

int test_main(void) {
  block = map_blocks(1, MAP_PRIVATE, -1, 0);
  handle(SIGSEGV, replace, 0);
  SYS(munmap, block, BLOCK);
  /* no mapping */
  KIT_CHECK_EQ(1, cause_of_store(), SEGV_MAPERR);
  SYS(mprotect, block, BLOCK, PROT_READ);
  /* a read-only one */
  KIT_CHECK_EQ(2, cause_of_store(), SEGV_ACCERR);
  SYS(mprotect, block, BLOCK, PROT_NONE);
  /* one that allows nothing is still a mapping */
  KIT_CHECK_EQ(3, cause_of_store(), SEGV_ACCERR);
  return KIT_PASS;
}
