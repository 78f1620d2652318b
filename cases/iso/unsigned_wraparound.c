/* Unsigned arithmetic is modulo a power of two, so the usual algebra does not hold (C11 6.2.5). */
// kit[16bit-int]: skip needs a 32-bit int
#include "../support/iso.h"

int test_main(void) {
  unsigned most = hide_u(UINT_MAX), top = hide_u(0x80000000);
  /* adding one can make a value smaller */
  KIT_CHECK_EQ(1, most + 1 > most, 0);
  /* doubling and halving do not cancel */
  KIT_CHECK_EQ(2, top * 2 / 2, 0);
  /* a product keeps its low bits */
  KIT_CHECK_EQ(3, most * most, 1);
  /* a lost carry does not come back in a wider register */
  KIT_CHECK_EQ(4, (top + top + 6) >> 1, 3);
  /* the widest type wraps too */
  KIT_CHECK_EQ(5, hide_ull(0) - 1, ULLONG_MAX);
  int rounds = 0;
  for (unsigned i = most - 2; i != 2; i++) rounds++;
  /* a loop counter passes through zero */
  KIT_CHECK_EQ(6, rounds, 5);
  static const char letters[] = "abc";
  /* an index wraps before it is added to the address */
  KIT_CHECK_EQ(7, letters[most + 2], 'b');
  return KIT_PASS;
}
