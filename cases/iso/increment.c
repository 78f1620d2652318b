/* ++ and --, before and after each kind of scalar (C11 6.5.2.4, 6.5.3.1). */
#include "../support/iso.h"

int test_main(void) {
  int n = hide(5);
  /* postfix gives the old value, and prefix the new */
  KIT_CHECK(1, n++ == 5 && n == 6 && --n == 5);
  unsigned char byte = hide(255);
  /* a narrow object wraps */
  KIT_CHECK(2, byte++ == 255 && byte == 0 && --byte == 255);
  unsigned long long wide = hide_ull(0xffffffff);
  /* a carry */
  KIT_CHECK(3, ++wide == 0x100000000 && wide-- == 0x100000000 && wide == 0xffffffff);
  double real = hide_d(0.5);
  /* a floating object moves by one */
  KIT_CHECK(4, real++ == 0.5 && ++real == 2.5);
  long long cells[3] = {10, 20, 30}, *cursor = hide_pointer(cells);
  /* a pointer moves by one element */
  KIT_CHECK(5, *cursor++ == 10 && *++cursor == 30);
  /* parentheses make it the element that changes */
  KIT_CHECK(6, (*cursor)++ == 30 && cells[2] == 31);
  cells[step(1, 0)]--;
  /* the operand is evaluated once */
  KIT_CHECK(7, cells[0] == 9 && steps() == 1);
  return KIT_PASS;
}
