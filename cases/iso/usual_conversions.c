/* The common type of two arithmetic operands (C11 6.3.1.8). */
// kit[16bit-int]: skip needs a 32-bit int
#include "../support/iso.h"

int test_main(void) {
  int minus_two = hide(-2);
  /* int and unsigned give unsigned */
  KIT_CHECK_EQ(1, minus_two + hide_u(1), UINT_MAX);
  /* a wider signed type takes in an unsigned one */
  KIT_CHECK_EQ(2, hide_ll(-2) + hide_u(1), -1);
  /* an int is extended before it becomes unsigned */
  KIT_CHECK_EQ(3, minus_two + hide_ull(1), ULLONG_MAX);
  /* for long, its width decides */
  KIT_CHECK_EQ(4, (long)minus_two + hide_u(1) < 0, LONG_MAX > UINT_MAX);
  /* the conversion comes before the operation */
  KIT_CHECK_EQ(5, hide_ll(1) + hide(INT_MAX), 0x80000000);
  /* any floating type outranks any integer */
  KIT_CHECK(6, HAS_TYPE(1ULL + 1.0f, float));
  /* floats are not promoted */
  KIT_CHECK(7, HAS_TYPE(1.0f * 1.0f, float) && HAS_TYPE(1.0f * 1.0, double));
  /* each operator converts only its own operands */
  KIT_CHECK_EQ(8, hide(7) / 2 * 2.0, 6);
  return KIT_PASS;
}
