/* Integer arithmetic stays within each lane. */
// kit[avr]: skip clang crashes on it for AVR
#include "../support/vectors.h"

int test_main(void) {
  for (int round = 0; round < 50; round++) {
    u8x16 a = RANDOM_VECTOR(u8x16), b = RANDOM_VECTOR(u8x16);
    /* bytes wrap, and no carry or borrow reaches the next lane */
    KIT_CHECK(1, LANES_ARE(a + b, a[i] + b[i]) && LANES_ARE(a - b, a[i] - b[i]));
    /* bytes multiply, which SSE2 has no instruction for */
    KIT_CHECK(2, LANES_ARE(a * b, a[i] * b[i]));

    u32x4 c = RANDOM_VECTOR(u32x4), d = RANDOM_VECTOR(u32x4);
    /* 32-bit products, put together from even and odd lanes */
    KIT_CHECK(3, LANES_ARE(c * d, c[i] * d[i]));
    /* a scalar operand goes to every lane */
    KIT_CHECK(4, LANES_ARE(c ^ d[1], c[i] ^ d[1]));

    u64x2 e = RANDOM_VECTOR(u64x2), f = RANDOM_VECTOR(u64x2);
    /* 64-bit lanes do carry between their own halves */
    KIT_CHECK(5, LANES_ARE(e + f, e[i] + f[i]) && LANES_ARE(e * f, e[i] * f[i]));

    s16x8 g = RANDOM_VECTOR(s16x8);
    /* signed division by a constant truncates toward zero */
    KIT_CHECK(6, LANES_ARE(g / 7, g[i] / OPAQUE(7)) && LANES_ARE(g % 8, g[i] % OPAQUE(8)));
  }
  return KIT_PASS;
}
