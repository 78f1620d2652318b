/* Floating lanes round as scalars do: no estimate stands in for a division. */
// kit[avr]: skip needs a 64-bit double
#include "../support/vectors.h"

int test_main(void) {
  for (int round = 0; round < 50; round++) {
    /* Values from 1 to 2, far from the subnormals that AltiVec and 32-bit NEON may flush. */
    f32x4 a = (f32x4)(RANDOM_VECTOR(u32x4) >> 9 | 0x3f800000);
    f32x4 b = (f32x4)(RANDOM_VECTOR(u32x4) >> 9 | 0x3f800000);
    /* sums and differences */
    KIT_CHECK(1, LANES_ARE(a + b, a[i] + b[i]) && LANES_ARE(a - b, a[i] - b[i]));
    /* products */
    KIT_CHECK(2, LANES_ARE(a * b, a[i] * b[i]));
    /* quotients */
    KIT_CHECK(3, LANES_ARE(a / b, a[i] / b[i]));
  }
  f64x2 quotient = OPAQUE((f64x2){1, -1}) / OPAQUE((f64x2){3, 0});
  /* an infinity in one lane leaves the other alone */
  KIT_CHECK(4, double_bits(quotient[0]) == 0x3fd5555555555555 && quotient[1] == -infinity());
  f32x4 zeros = OPAQUE((f32x4){0.0f, -0.0f, 0.0f, -0.0f});
  /* negation flips the sign of a zero */
  KIT_CHECK(5, LANES_ARE((u32x4)-zeros, i % 2 ? 0 : 0x80000000));
  /* a product keeps it, though AltiVec multiplies by way of a multiply-add */
  KIT_CHECK(6, LANES_ARE((u32x4)(zeros * OPAQUE(2.0f)), i % 2 ? 0x80000000 : 0));
  return KIT_PASS;
}
