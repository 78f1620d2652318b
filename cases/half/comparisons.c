/* _Float16 values are compared as numbers, not as their 16 bits. */
#include "../support/half.h"

#ifdef HAS_HALF
static const u16 ascending[] = {0xfc00, 0xfbff, 0xbc00, 0x8001, 0, 1, 0x3ff, 0x400, 0x7c00};

int test_main(void) {
  for (int i = 0; i < COUNT(ascending); i++)
    for (int j = 0; j < COUNT(ascending); j++) {
      _Float16 a = HALF_FROM(ascending[i]), b = HALF_FROM(ascending[j]);
      /* in order */
      KIT_CHECK(1, (a < b) == (i < j) && (a >= b) == (i >= j) && (a == b) == (i == j));
    }
  /* the zeros are equal */
  KIT_CHECK(2, HALF_FROM(0x8000) == HALF_FROM(0) && !HALF_FROM(0x8000));
  _Float16 nan = HALF_FROM(0x7e00), one = HALF_FROM(0x3c00);
  /* a NaN is unordered */
  KIT_CHECK(3, nan != HALF_FROM(0x7e00) && !(nan < one) && !(nan >= one));
  /* a float beside it is not rounded to a half */
  KIT_CHECK(4, HALF_FROM(0x2e66) < OPAQUE(0.1f));
  return KIT_PASS;
}
#endif
