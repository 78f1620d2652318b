/* Without inner braces, each member takes as many values as it needs (C11 6.7.9). */
#include "../support/iso.h"

struct item {
  int key;
  short parts[2];
};

static int matrix[][3] = {1, 2, 3, 4};
static struct item items[] = {1, 2, 3, 4, 5, 6, 7};
static struct item mixed[3] = {{1}, 2, {3}, 4, 5};
static int scalar = {8};

int test_main(void) {
  /* a row is begun */
  KIT_CHECK(1, COUNT(matrix) == 2 && matrix[1][hide(0)] == 4 && matrix[1][1] == 0);
  /* through two levels */
  KIT_CHECK(2, COUNT(items) == 3 && items[hide(1)].parts[1] == 6);
  /* a brace closes a whole element */
  KIT_CHECK(3, mixed[hide(0)].parts[0] == 0 && mixed[1].key == 2);
  /* or a whole member */
  KIT_CHECK(4, mixed[hide(1)].parts[1] == 0 && mixed[2].parts[0] == 5);
  /* a scalar may have braces */
  KIT_CHECK_EQ(5, scalar, 8);
  struct item automatic[2] = {hide(1), hide(2), hide(3), hide(4)};
  /* the same at run time */
  KIT_CHECK(6, automatic[0].parts[1] == 3 && automatic[1].key == 4);
  return KIT_PASS;
}
