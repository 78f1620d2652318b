/* Rounding makes arithmetic neither associative nor distributive (C17 5.1.2.3). */
// kit[avr]: skip needs a 64-bit double
#include "../support/floats.h"

static NOINLINE double compensated_sum(const double *items, int count) {
  double sum = 0, lost = 0;
  for (int i = 0; i < count; i++) {
    double item = items[i] - lost, next = sum + item;
    lost = (next - sum) - item;
    sum = next;
  }
  return sum;
}

int test_main(void) {
  /* So far apart that the 64 digits of the x87 lose the small one too. */
  double large = OPAQUE(0x1p100), small = OPAQUE(1.0);
  /* (a + b) - a is not b */
  KIT_CHECK_EQ(1, double_bits((large + small) - large), 0u);
  /* constants are not gathered */
  KIT_CHECK_EQ(2, double_bits((small + 0x1p100) - 0x1p100), 0u);
  /* dividing by 10 is not multiplying by 0.1, which would give 0x1.3333333333334p-2 */
  KIT_CHECK_EQ(3, double_bits(OPAQUE(3.0) / 10), double_bits(0x1.3333333333333p-2));

  static double items[1 + 256] = {1};
  for (int i = 1; i < COUNT(items); i++) items[i] = 0x1p-55;
  /* Kahan's summation keeps what a plain sum would drop */
  KIT_CHECK_EQ(4, double_bits(compensated_sum(OPAQUE(&items[0]), COUNT(items))),
               double_bits(1 + 0x1p-47));
  return KIT_PASS;
}
