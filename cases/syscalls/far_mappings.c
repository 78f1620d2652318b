/* A mapping can start beyond 4 GiB in its file. A 32-bit program gives the offset in pages. */
// kit[32bit+qemu<10]: xfail qemu computes the offset in 32 bits
// kit[boards]: skip needs Linux
#include "../support/linux.h"

int test_main(void) {
  int file = create("sparse");
  char byte = 0;
  SYS(ftruncate, file, WIDE(0x100000000 + BLOCK));
  *map_blocks(1, MAP_SHARED, file, 0x100000000) = 'f';
  /* a store goes there */
  KIT_CHECK(1, SYS(pread64, file, &byte, 1, WIDE(0x100000000)) == 1 && byte == 'f');
  /* and not to the low word's place */
  KIT_CHECK(2, SYS(pread64, file, &byte, 1, WIDE(0)) == 1 && byte == 0);
  return KIT_PASS;
}
