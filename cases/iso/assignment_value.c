/* An assignment has the value that its left operand has afterwards (C11 6.5.16). */
#include "../support/iso.h"

int test_main(void) {
  unsigned char byte;
  int whole;
  double real;
  /* the value is narrowed */
  KIT_CHECK_EQ(1, byte = hide(0x1ff), 0xff);
  real = whole = hide_d(2.75);
  /* each link of a chain converts */
  KIT_CHECK(2, whole == 2 && real == 2.0);
  /* an lvalue keeps its narrow type when it is read */
  KIT_CHECK_EQ(3, sizeof((void)0, byte), 1);
  int rounds = 0, next = hide(254);
  while ((byte = next++)) rounds++;
  /* a condition sees the narrowed value */
  KIT_CHECK_EQ(4, rounds, 2);
  unsigned char bytes[3] = {1, 2, 3};
  bytes[hide(1)] = hide(-1);
  /* the store is no wider than its object */
  KIT_CHECK(5, bytes[0] == 1 && bytes[1] == 255 && bytes[2] == 3);
  return KIT_PASS;
}
