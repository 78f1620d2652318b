/* Arithmetic follows the rounding mode that <fenv.h> sets, and raises its flags (C17 7.6). */
// kit: hosted
// kit: tags float
// kit[boards,armel]: skip double is done in software, which has one rounding mode and no flags
#include "../support/floats.h"
#include <fenv.h>
#include <math.h>

/* Volatile operands and results keep each operation between the calls on either side of it. */
static u32 third(float sign) { return float_bits(OPAQUE(sign) / OPAQUE(3.0f)); }

static int raised_by(double dividend, double divisor) {
  feclearexcept(FE_ALL_EXCEPT);
  double_bits(OPAQUE(dividend) / OPAQUE(divisor));
  return fetestexcept(FE_ALL_EXCEPT);
}

int main(void) {
  /* a program starts by rounding to nearest */
  KIT_CHECK_EQ(1, fegetround(), FE_TONEAREST);
  fesetround(FE_UPWARD);
  /* upward */
  KIT_CHECK(2, third(1) == 0x3eaaaaab && third(-1) == 0xbeaaaaaa);
  /* lrint follows the mode, and a cast does not */
  KIT_CHECK(3, OPAQUE(&lrint)(2.25) == 3 && OPAQUE((int)OPAQUE(2.25)) == 2);
  fesetround(FE_DOWNWARD);
  /* downward */
  KIT_CHECK(4, third(1) == 0x3eaaaaaa && third(-1) == 0xbeaaaaab);
  fesetround(FE_TOWARDZERO);
  /* toward zero */
  KIT_CHECK(5, third(1) == 0x3eaaaaaa && third(-1) == 0xbeaaaaaa);
  fesetround(FE_TONEAREST);

  /* an exact result raises nothing, and a rounded one only inexact */
  KIT_CHECK(6, raised_by(1, 4) == 0 && raised_by(1, 3) == FE_INEXACT);
  /* a division by zero */
  KIT_CHECK_EQ(7, raised_by(1, 0), FE_DIVBYZERO);
  /* zero over zero is invalid instead */
  KIT_CHECK_EQ(8, raised_by(0, 0), FE_INVALID);
  return 0;
}
