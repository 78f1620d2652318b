/* SIGSEGV says where an access failed, and the access is tried again after the handler. */
// kit[boards]: skip needs Linux
#include "../support/signals.h"

/* s390x reports only the page. */
#ifdef __s390x__
#define REPORTED(offset) ((offset) & ~0xfff)
#else
#define REPORTED(offset) (offset)
#endif

static u8 *block;

HANDLER(repair) {
  record(number, info, context);
  if (deliveries == 1) SYS(mprotect, block, BLOCK, PROT_READ_WRITE);
  else map(block, BLOCK, PROT_READ_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED, -1, 0);
}

int test_main(void) {
  volatile u8 *bytes = block = map_blocks(1, MAP_PRIVATE, -1, 0);
  handle(SIGSEGV, repair, 0);
  bytes[0x1235] = 7;
  SYS(mprotect, block, BLOCK, PROT_READ);
  /* a read-only page can be read */
  KIT_CHECK(1, bytes[0x1235] == 7 && deliveries == 0);
  bytes[0x1235] += 2;
  ESCAPE(&last);
  /* a store to it is refused */
  KIT_CHECK_EQ(2, deliveries, 1);
  /* at its own address */
  KIT_CHECK_EQ(3, last.address, block + REPORTED(0x1235));
  /* and then happens, once */
  KIT_CHECK_EQ(4, bytes[0x1235], 9);
  SYS(munmap, block, BLOCK);
  u8 fresh = bytes[0x2001];
  ESCAPE(&last);
  /* no mapping at all */
  KIT_CHECK(5, deliveries == 2 && last.address == block + REPORTED(0x2001));
  /* the load is tried again too */
  KIT_CHECK_EQ(6, fresh, 0);
  return KIT_PASS;
}
