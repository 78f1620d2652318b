/* SIGBUS gives its cause and its address, as SIGSEGV does. */
// kit[32bit+qemu<10,big-endian+64bit+qemu]: xfail qemu converts the address as if it were a pid and a uid
// kit[la64+qemu<10]: xfail qemu refuses to map an empty file
// kit[boards]: skip needs Linux
#include "../support/signals.h"
#include <kit/setjmp.h>

enum { BUS_ADRERR = 2 };

static jmp_buf rescue;

HANDLER(escape) {
  record(number, info, context);
  longjmp(rescue, 1);
}

int test_main(void) {
  u8 *volatile bytes = map_blocks(1, MAP_SHARED, create("empty"), 0);
  handle(SIGBUS, escape, 0);
  if (!setjmp(rescue)) OPAQUE(*bytes);
  /* the file has no such page */
  KIT_CHECK_EQ(1, last.code, BUS_ADRERR);
  /* the address is that of the access */
  KIT_CHECK_EQ(2, last.address, bytes);
  return KIT_PASS;
}
