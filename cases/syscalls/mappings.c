/* Anonymous memory can be mapped, replaced, protected and unmapped in parts. */
// kit[boards]: skip needs Linux
#include "../support/linux.h"

enum { ANONYMOUS = MAP_PRIVATE | MAP_ANONYMOUS };

int test_main(void) {
  u8 *first = map_blocks(3, MAP_PRIVATE, -1, 0), *middle = first + BLOCK, *last = middle + BLOCK;
  /* it starts as zeros */
  KIT_CHECK(1, first[0] == 0 && last[BLOCK - 1] == 0);
  middle[-1] = middle[0] = last[0] = 7;
  long placed = map(middle, BLOCK, PROT_READ_WRITE, ANONYMOUS | MAP_FIXED, -1, 0);
  /* MAP_FIXED replaces what was there */
  KIT_CHECK(2, (u8 *)placed == middle && middle[0] == 0);
  /* and nothing beside it */
  KIT_CHECK(3, middle[-1] == 7 && last[0] == 7);
  placed = map(last, BLOCK, PROT_READ, ANONYMOUS, -1, 0);
  /* without it, an address in use is not taken */
  KIT_CHECK(4, (u8 *)placed != last && last[0] == 7);
  SYS(munmap, middle, BLOCK);
  /* a hole */
  KIT_CHECK(5, !is_readable(middle) && is_readable(middle - 2) && is_readable(last));
  /* an address must be that of a page */
  KIT_CHECK_EQ(6, SYS(munmap, first + 1, BLOCK), -EINVAL);
  /* and a mapping must have a size */
  KIT_CHECK_EQ(7, map(NULL, 0, PROT_READ, ANONYMOUS, -1, 0), -EINVAL);
  return KIT_PASS;
}
