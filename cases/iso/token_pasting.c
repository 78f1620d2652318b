/* ## joins two tokens into one (C11 6.10.3.3). */
#include "../support/iso.h"

#define JOIN(a, b) a##b
#define JOIN_EXPANDED(a, b) JOIN(a, b)
#define JOIN_THREE(a, b, c) a ## b ## c
#define SUFFIX 2
#define MADE_UP 77

int test_main(void) {
  int item2 = hide(5), itemSUFFIX = hide(6);
  /* the operands are not expanded */
  KIT_CHECK_EQ(1, JOIN(item, SUFFIX), 6);
  /* unless they pass through another macro first */
  KIT_CHECK_EQ(2, JOIN_EXPANDED(item, SUFFIX), 5);
  /* the result is expanded */
  KIT_CHECK_EQ(3, JOIN(MADE, _UP), 77);
  /* numbers can be made */
  KIT_CHECK_EQ(4, JOIN_THREE(1, 2, 3) + JOIN(0x, 10), 139);
  /* and operators */
  KIT_CHECK_EQ(5, item2 JOIN(<, <) 1, 10);
  /* an operand may be empty */
  KIT_CHECK(6, JOIN(, 4) == 4 && JOIN(4, ) == 4 && JOIN_THREE(1, , 3) == 13);
  /* only the tokens next to the operator are joined */
  KIT_CHECK_EQ(7, JOIN(1 + 2, 3 + 4), 28);
  return KIT_PASS;
}
