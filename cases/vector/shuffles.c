/* Shuffles count lanes in memory order, also where the instruction counts from the other end. */
// kit[avr]: skip clang does not align the stack on AVR, which a variable lane needs
#include "../support/vectors.h"

int test_main(void) {
  u8x16 a = RANDOM_VECTOR(u8x16), b = RANDOM_VECTOR(u8x16);
  u8x16 reversed =
      __builtin_shufflevector(a, a, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0);
  /* a reversal */
  KIT_CHECK(1, LANES_ARE(reversed, a[15 - i]));
  u8x16 window =
      __builtin_shufflevector(a, b, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20);
  /* a window over two vectors */
  KIT_CHECK(2, LANES_ARE(window, i < 11 ? a[i + 5] : b[i - 11]));

  u16x8 c = RANDOM_VECTOR(u16x8), d = RANDOM_VECTOR(u16x8);
  u16x8 zipped = __builtin_shufflevector(c, d, 0, 8, 1, 9, 2, 10, 3, 11);
  /* interleaving the first halves */
  KIT_CHECK(3, LANES_ARE(zipped, i % 2 ? d[i / 2] : c[i / 2]));
  u16x8 odd = __builtin_shufflevector(c, d, 1, 3, 5, 7, 9, 11, 13, 15);
  /* gathering the odd lanes */
  KIT_CHECK(4, LANES_ARE(odd, i < 4 ? c[2 * i + 1] : d[2 * i - 7]));

  u32x4 e = RANDOM_VECTOR(u32x4), f = RANDOM_VECTOR(u32x4);
  /* one lane to all */
  KIT_CHECK(5, LANES_ARE(__builtin_shufflevector(e, e, 1, 1, 1, 1), e[1]));
  /* a pattern that takes a table or several instructions */
  KIT_CHECK(6, LANES_ARE(__builtin_shufflevector(e, f, 6, 0, 3, 5),
                         ((u32[]){f[2], e[0], e[3], f[1]})[i]));
  return KIT_PASS;
}
