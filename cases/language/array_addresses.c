/* The address of an array points to the whole array, and so does that of a row (C11 6.5.3.2). */
#include "../support/iso.h"

static int table[2][5];
static int *element = &table[1][2], (*row)[5] = table + 1;

int test_main(void) {
  int cells[6];
  /* it steps over all the elements */
  KIT_CHECK_EQ(1, (char *)(&cells + 1) - (char *)cells, sizeof cells);
  /* and leads back to the array */
  KIT_CHECK_EQ(2, sizeof *&cells, sizeof cells);
  /* a difference counts rows */
  KIT_CHECK_EQ(3, &table[1] - &table[hide(0)], 1);
  /* such addresses are constants */
  KIT_CHECK(4, element == &table[hide(1)][2] && *row == table[hide(1)]);
  return KIT_PASS;
}
