/* Products that take two registers. */
#include "../support/basics.h"

static udword shift_and_add(udword a, udword b) {
  udword product = 0;
  for (; b; b >>= 1, a <<= 1)
    if (b & 1) product += a;
  return product;
}

int test_main(void) {
  ulimb ones = ULIMB_MAX;
  /* (2^n - 1)^2 = 2^2n - 2^(n+1) + 1 carries through every column */
  KIT_CHECK_EQ(1, (udword)OPAQUE(ones) * OPAQUE(ones), DWORD(ones - 1, 1));
  /* the square of the most negative word is positive */
  KIT_CHECK_EQ(2, (sdword)OPAQUE(SLIMB_MIN) * OPAQUE(SLIMB_MIN), (sdword)1 << (DWORD_BITS - 2));

  for (int i = 0; i < 200; i++) {
    udword a = random_dword(), b = random_dword();
    ulimb x = a, y = b;
    slimb sx = x, sy = y;
    /* unsigned words */
    KIT_CHECK_EQ(3, (udword)x * y, shift_and_add(x, y));
    /* signed words, whose high half differs */
    KIT_CHECK_EQ(4, (udword)((sdword)sx * sy), shift_and_add(sx, sy));
    /* one of each, which RISC-V has an instruction for */
    KIT_CHECK_EQ(5, (udword)((sdword)sx * (sdword)y), shift_and_add(sx, y));
    /* double words need both cross products */
    KIT_CHECK_EQ(6, a * b, shift_and_add(a, b));
  }
  return KIT_PASS;
}
