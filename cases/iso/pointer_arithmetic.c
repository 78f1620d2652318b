/* Pointers move and are subtracted in units of what they point to (C11 6.5.6). */
#include "../support/iso.h"

struct odd {
  char bytes[7];
};

int test_main(void) {
  int cells[5] = {10, 11, 12, 13, 14}, *middle = hide_pointer(cells + 2);
  /* the integer may be on either side */
  KIT_CHECK(1, *(middle + 1) == 13 && *(2 + middle) == 14);
  /* a negative int moves backwards */
  KIT_CHECK(2, *(middle - 2) == 10 && middle[hide(-1)] == 11);
  /* an unsigned one is not negated in its own width */
  KIT_CHECK_EQ(3, *(middle - hide_u(1)), 11);
  signed char back = hide(-2);
  /* a narrow index keeps its sign */
  KIT_CHECK_EQ(4, middle[back], 10);
  /* a subscript is an addition, so it commutes */
  KIT_CHECK_EQ(5, hide(1)[middle], 13);
  /* a difference counts elements, with a sign */
  KIT_CHECK(6, middle - cells == 2 && cells - middle == -2);
  struct odd odds[4], *last = hide_pointer(&odds[3]);
  /* also where the size is no power of two */
  KIT_CHECK(7, odds - last == -3 && last - 3 == odds);
  /* and is a ptrdiff_t */
  KIT_CHECK_EQ(8, sizeof(last - odds), sizeof(ptrdiff_t));
  return KIT_PASS;
}
