/* One operation on _Float16 values is correctly rounded, even if it is done in float. */
#include "../support/half.h"

#ifdef HAS_HALF
int test_main(void) {
  _Float16 one = HALF_FROM(0x3c00), three = HALF_FROM(0x4200), least = HALF_FROM(1);
  /* a quotient */
  KIT_CHECK_EQ(1, HALF_BITS(one / three), 0x3555);
  /* 2048 + 3 is a tie */
  KIT_CHECK_EQ(2, HALF_BITS(HALF_FROM(0x6800) + three), 0x6802);
  /* a product loses its tail */
  KIT_CHECK_EQ(3, HALF_BITS(HALF_FROM(0x3c01) * HALF_FROM(0x3c01)), 0x3c02);
  /* a difference is subnormal */
  KIT_CHECK_EQ(4, HALF_BITS(HALF_FROM(0x400) - least), 0x3ff);
  /* an overflow */
  KIT_CHECK_EQ(5, HALF_BITS(HALF_FROM(0x7bff) * three), 0x7c00);
  /* negation changes the sign of zero */
  KIT_CHECK_EQ(6, HALF_BITS(-HALF_FROM(0)), 0x8000);
  _Float16 sum = HALF_FROM(0x6800);
  for (int i = 0; i < OPAQUE(8); i++) sum += one;
  /* each assignment rounds */
  KIT_CHECK_EQ(7, HALF_BITS(sum), 0x6800);
  return KIT_PASS;
}
#endif
