/* mremap keeps the content of a mapping as it grows, moves and shrinks. */
// kit[boards]: skip needs Linux
#include "../support/linux.h"

enum { MREMAP_MAYMOVE = 1, MREMAP_FIXED = 2 };

int test_main(void) {
  u8 *old = map_blocks(2, MAP_PRIVATE, -1, 0);
  old[0] = 1, old[BLOCK - 1] = 2, old[BLOCK] = 3;
  SYS(mprotect, old + BLOCK, BLOCK, PROT_READ);
  /* it cannot grow into its neighbour */
  KIT_CHECK_EQ(1, SYS(mremap, old, BLOCK, 3 * BLOCK, 0), -ENOMEM);
  u8 *moved = (u8 *)SYS(mremap, old, BLOCK, 3 * BLOCK, MREMAP_MAYMOVE);
  /* but it can move */
  KIT_CHECK(2, moved != old && is_readable(moved + 1));
  /* and gains zeros */
  KIT_CHECK(3, moved[0] == 1 && moved[BLOCK - 1] == 2 && moved[2 * BLOCK] == 0);
  /* only its old place is unmapped */
  KIT_CHECK(4, !is_readable(old) && old[BLOCK] == 3);
  u8 *chosen = map_blocks(3, MAP_PRIVATE, -1, 0);
  long placed = SYS(mremap, moved, 3 * BLOCK, 3 * BLOCK, MREMAP_MAYMOVE | MREMAP_FIXED, chosen);
  /* it can replace another mapping */
  KIT_CHECK(5, (u8 *)placed == chosen && chosen[0] == 1);
  return KIT_PASS;
}
