/* `a op= b` computes in the common type, converts back, and evaluates `a` once (C11 6.5.16.2). */
#include "../support/iso.h"

int test_main(void) {
  int n = hide(100);
  n += 5, n -= 1, n *= 3, n /= 5, n %= 40;
  /* the arithmetic forms */
  KIT_CHECK_EQ(1, n, 22);
  n <<= 3, n >>= 1, n |= 3, n &= 0x7e, n ^= 0x0f;
  /* the bitwise forms */
  KIT_CHECK_EQ(2, n, 0x55);
  n = hide(7), n *= hide_d(0.5);
  /* the right operand is not converted to an int first */
  KIT_CHECK_EQ(3, n, 3);
  n = hide(7), n /= hide_ll(0x100000001);
  /* nor is a wide one narrowed */
  KIT_CHECK_EQ(4, n, 0);
  unsigned char byte = hide(200);
  /* the result is the narrowed value */
  KIT_CHECK_EQ(5, byte += 100, 44);
  short cells[2] = {1, 2}, *cursor = hide_pointer(cells);
  cells[step(1, 1)] <<= 4;
  /* the left operand is evaluated once */
  KIT_CHECK(6, cells[1] == 32 && steps() == 1);
  /* a pointer moves by elements */
  KIT_CHECK_EQ(7, *(cursor += 1), 32);
  return KIT_PASS;
}
