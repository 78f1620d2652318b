/* An array is a pointer to its first element, except under & and sizeof (C11 6.3.2.1). */
#include "../support/iso.h"

struct holder {
  int before, cells[3];
};

int test_main(void) {
  int cells[6] = {1, 2, 3, 4, 5, 6};
  /* the value of an array */
  KIT_CHECK(1, cells == &cells[0] && *cells == 1);
  int(*whole)[6] = hide_pointer(&cells);
  /* following that address loads nothing */
  KIT_CHECK(2, (*whole)[4] == 5 && **whole == 1);
  /* and gives the array again */
  KIT_CHECK_EQ(3, sizeof *whole, sizeof cells);
  struct holder holder = {0, {7, 8, 9}}, *pointer = hide_pointer(&holder);
  int *member = pointer->cells;
  /* a member decays in the same way */
  KIT_CHECK(4, member == &holder.cells[0] && member[2] == 9);
  /* the address of an element is only a pointer */
  KIT_CHECK_EQ(5, sizeof &cells[0], sizeof(int *));
  return KIT_PASS;
}
