/* A shared mapping is the file itself, and a private one is a copy. */
// kit[boards]: skip needs Linux
#include "../support/linux.h"

int test_main(void) {
  int file = create("file");
  char byte = 0;
  SYS(ftruncate, file, WIDE(2 * BLOCK));
  volatile u8 *whole = map_blocks(2, MAP_SHARED, file, 0);
  volatile u8 *second = map_blocks(1, MAP_SHARED, file, BLOCK);
  SYS(write, file, "w", 1);
  /* a write shows in the mapping */
  KIT_CHECK_EQ(1, whole[0], 'w');
  whole[BLOCK + 5] = 's';
  /* a store shows in another mapping, at its offset */
  KIT_CHECK_EQ(2, second[5], 's');
  /* and in a read */
  KIT_CHECK(3, SYS(pread64, file, &byte, 1, WIDE(BLOCK + 5)) == 1 && byte == 's');
  volatile u8 *copy = map_blocks(1, MAP_PRIVATE, file, BLOCK);
  copy[6] = 'p';
  /* a store to a private mapping stays there */
  KIT_CHECK(4, copy[5] == 's' && second[6] == 0);
  SYS(close, file);
  SYS(unlinkat, AT_FDCWD, "file", 0);
  /* a mapping outlives its descriptor and its name */
  KIT_CHECK_EQ(5, second[5], 's');
  return KIT_PASS;
}
