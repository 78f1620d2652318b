/* The classification builtins on both sides of each boundary. */
// kit[avr]: skip needs a 64-bit double
#include "../support/floats.h"

enum kind { NOT_A_NUMBER, INFINITE, NORMAL, SUBNORMAL, ZERO };
#define KIND(x) __builtin_fpclassify(NOT_A_NUMBER, INFINITE, NORMAL, SUBNORMAL, ZERO, x)

static const struct {
  u64 wide;
  u32 narrow;
  int kind;
} samples[] = {
    {0, 0, ZERO},
    {1, 1, SUBNORMAL},
    {0x000fffffffffffff, 0x007fffff, SUBNORMAL},
    {0x0010000000000000, 0x00800000, NORMAL},
    {0x7fefffffffffffff, 0x7f7fffff, NORMAL},
    {0x7ff0000000000000, 0x7f800000, INFINITE},
    {0x7ff0000000000001, 0x7f800001, NOT_A_NUMBER},
    {0x7fffffffffffffff, 0x7fffffff, NOT_A_NUMBER},
};

int test_main(void) {
  for (int i = 0; i < COUNT(samples); i++)
    for (u32 sign = 0; sign < 2; sign++) {
      double wide = double_from(samples[i].wide | (u64)sign << 63);
      float narrow = float_from(samples[i].narrow | sign << 31);
      int kind = samples[i].kind;
      /* the class of a double */
      KIT_CHECK_EQ(1, KIND(wide), kind);
      /* a float is classified as a float, though a double would hold it as normal */
      KIT_CHECK_EQ(2, KIND(narrow), kind);
      /* isnan, also where only the lowest bit tells it from an infinity */
      KIT_CHECK_EQ(3, !!__builtin_isnan(wide), kind == NOT_A_NUMBER);
      /* isinf */
      KIT_CHECK_EQ(4, !!__builtin_isinf(narrow), kind == INFINITE);
      /* isfinite */
      KIT_CHECK_EQ(5, !!__builtin_isfinite(wide), kind >= NORMAL);
      /* isnormal */
      KIT_CHECK_EQ(6, !!__builtin_isnormal(narrow), kind == NORMAL);
    }
  return KIT_PASS;
}
