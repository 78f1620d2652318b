/* After MADV_DONTNEED private memory reads as zeros. Allocators rely on it, so it is no mere hint. */
// kit[boards]: skip needs Linux
#include "../support/linux.h"

enum { MADV_DONTNEED = 4 };

int test_main(void) {
  u8 *own = map_blocks(3, MAP_PRIVATE, -1, 0), *shared = map_blocks(1, MAP_SHARED, -1, 0);
  own[BLOCK - 1] = own[BLOCK] = own[2 * BLOCK - 1] = own[2 * BLOCK] = shared[0] = 7;
  /* the advice is taken */
  KIT_CHECK_EQ(1, SYS(madvise, own + BLOCK, BLOCK, MADV_DONTNEED), 0);
  /* the range is zero again */
  KIT_CHECK(2, own[BLOCK] == 0 && own[2 * BLOCK - 1] == 0);
  /* its neighbours are not */
  KIT_CHECK(3, own[BLOCK - 1] == 7 && own[2 * BLOCK] == 7);
  SYS(madvise, shared, BLOCK, MADV_DONTNEED);
  /* shared memory keeps its content */
  KIT_CHECK_EQ(4, shared[0], 7);
  return KIT_PASS;
}
