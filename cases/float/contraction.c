/* With contraction off a product is rounded before it is added, fused instructions or not. */
// kit[gcc]: cflags -ffp-contract=off
// kit[avr]: skip needs a 64-bit double
#include "../support/floats.h"

/* GCC ignores the standard pragma. */
#ifdef __clang__
#pragma STDC FP_CONTRACT OFF
#endif

int test_main(void) {
  /* The square is 1 + 2^-39 + 2^-80, and even the x87 rounds its last term away. */
  double x = OPAQUE(1 + 0x1p-40), rounded = OPAQUE(1 + 0x1p-39);
  /* multiply and subtract */
  KIT_CHECK_EQ(1, double_bits(x * x - rounded), 0u);
  x = OPAQUE(x);
  /* subtract a product */
  KIT_CHECK_EQ(2, double_bits(rounded - x * x), 0u);
  x = OPAQUE(x);
  /* two equal products cancel, where fusing one of them would leave 2^-80 */
  KIT_CHECK_EQ(3, double_bits(x * x + OPAQUE(-x) * x), 0u);
  return KIT_PASS;
}
