/* A mapped page beyond the end of its file gives SIGBUS, whose number differs on MIPS. */
// kit[la64+qemu<10,sparc64+qemu<10]: xfail qemu raises SIGSEGV instead
// kit[sparc64+qemu>=10]: xfail qemu goes on as if the load had succeeded
// kit[boards]: skip needs Linux
#include "../support/signals.h"

static int file;

HANDLER(extend) {
  record(number, info, context);
  SYS(ftruncate, file, WIDE(2 * BLOCK));
}

int test_main(void) {
  file = create("short");
  SYS(write, file, "x", 1);
  volatile u8 *bytes = map_blocks(2, MAP_SHARED, file, 0);
  handle(SIGBUS, extend, 0);
  /* the last page is filled out */
  KIT_CHECK(1, bytes[0] == 'x' && bytes[100] == 0 && deliveries == 0);
  u8 beyond = bytes[BLOCK];
  ESCAPE(&last);
  /* a later one is not there */
  KIT_CHECK(2, deliveries == 1 && last.number == SIGBUS);
  /* once the file has grown, the load succeeds */
  KIT_CHECK_EQ(3, beyond, 0);
  return KIT_PASS;
}
