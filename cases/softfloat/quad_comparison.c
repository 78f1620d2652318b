/* Comparisons of binary128 values: __lttf2, __getf2, __eqtf2, __unordtf2 and their kin. */
// kit[!libgcc]: skip binary128 comparisons need libgcc
// kit[sparc64]: skip the routines for binary128 are in the C library
#include "../support/quad.h"

#ifdef HAS_QUAD
static const u64 ascending[][2] = {
    {SIGN | INFINITE, 0}, {SIGN | POWER(0), SIGN}, {SIGN | POWER(0), 1}, {SIGN, 1}, {0, 0}, {0, 1},
    {POWER(0), 1},        {POWER(0), SIGN},        {POWER(0) + 1, 0},    {INFINITE, 0},
};

int test_main(void) {
  /* Only its low half tells this NaN from an infinity. */
  quad nan = quad_from(INFINITE, 1);
  for (int i = 0; i < COUNT(ascending); i++) {
    quad a = quad_from(ascending[i][0], ascending[i][1]);
    for (int j = 0; j < COUNT(ascending); j++) {
      quad b = quad_from(ascending[j][0], ascending[j][1]);
      /* the order takes both halves */
      KIT_CHECK(1, (a < b) == (i < j) && (OPAQUE(a) <= b) == (i <= j));
      /* in either direction */
      KIT_CHECK(2, (a > b) == (i > j) && (OPAQUE(a) >= b) == (i >= j));
      /* and so does equality */
      KIT_CHECK_EQ(3, a == b, i == j);
    }
    /* nothing is below a NaN */
    KIT_CHECK(4, !(a < nan) && !(OPAQUE(a) <= nan));
    /* or above it */
    KIT_CHECK(5, !(a > nan) && !(OPAQUE(a) >= nan));
    /* unordered */
    KIT_CHECK(6, __builtin_isunordered(a, nan) && !__builtin_isunordered(a, OPAQUE(a)));
  }
  /* the zeros are equal */
  KIT_CHECK(7, quad_from(SIGN, 0) == quad_from(0, 0));
  return KIT_PASS;
}
#endif
