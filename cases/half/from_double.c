/* A double is rounded to _Float16 once. By way of float, these values would become ties. */
#include "../support/half.h"

#ifdef HAS_HALF
int test_main(void) {
  /* just over a tie that would go down */
  KIT_CHECK_EQ(1, HALF_BITS(OPAQUE(0x1.0020000000001p0)), 0x3c01);
  /* just under one that would go up */
  KIT_CHECK_EQ(2, HALF_BITS(OPAQUE(0x1.005ffffffffffp0)), 0x3c01);
  /* just over half of the least value */
  KIT_CHECK_EQ(3, HALF_BITS(OPAQUE(0x1.0000000000001p-25)), 1);
  /* just under the point of overflow */
  KIT_CHECK_EQ(4, HALF_BITS(OPAQUE(0x1.ffdffffffffffp15)), 0x7bff);
  /* a real tie goes to even */
  KIT_CHECK_EQ(5, HALF_BITS(OPAQUE(0x1.006p0)), 0x3c02);
  return KIT_PASS;
}
#endif
