/* -, ~ and ! on each kind of operand (C11 6.5.3.3). */
#include "../support/iso.h"

int test_main(void) {
  unsigned char byte = hide(1);
  /* a narrow operand is promoted before it is negated */
  KIT_CHECK_EQ(1, -byte, -1);
  /* and before it is complemented */
  KIT_CHECK_EQ(2, ~byte, -2);
  /* an unsigned one stays unsigned */
  KIT_CHECK_EQ(3, -hide_u(1), UINT_MAX);
  /* negation reaches the high word */
  KIT_CHECK_EQ(4, -hide_ll(0x100000000), -0x100000000);
  /* so does a complement */
  KIT_CHECK_EQ(5, ~hide_ull(0xffffffff), 0xffffffff00000000);
  /* ! gives 0 or 1 */
  KIT_CHECK(6, (!hide(7)) == 0 && (!hide(0)) == 1 && (!!hide(-7)) == 1);
  /* for wide operands and pointers */
  KIT_CHECK(7, (!hide_ll(1LL << 40)) == 0 && (!hide_pointer(NULL)) == 1);
  /* and always as an int */
  KIT_CHECK_EQ(8, sizeof !hide_ll(1), sizeof(int));
  /* signs can be stacked */
  KIT_CHECK_EQ(9, - -hide(3) + +hide(4), 7);
  return KIT_PASS;
}
