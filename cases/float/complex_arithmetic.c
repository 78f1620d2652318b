/* Complex multiplication and division, with the special cases of C17 annex G. */
// kit[!libgcc]: skip __muldc3 and __divdc3 come from libgcc
// kit[avr]: skip needs a 64-bit double
// kit[ppc+clang]: xfail clang passes and returns a complex value in memory, and GCC, libgcc and glibc in registers
#include "../support/floats.h"

static _Complex double make(double real, double imaginary) {
  return __builtin_complex(OPAQUE(real), OPAQUE(imaginary));
}

static int is_infinite(_Complex double z) {
  return double_bits(__real__ z) << 1 == 0xffe0000000000000 ||
         double_bits(__imag__ z) << 1 == 0xffe0000000000000;
}

int test_main(void) {
  /* (1 + 2i)(3 + 4i) = -5 + 10i */
  KIT_CHECK(1, make(1, 2) * make(3, 4) == make(-5, 10));
  /* (8 + 6i) / (2 + 2i) = 3.5 - 0.5i */
  KIT_CHECK(2, make(8, 6) / make(2, 2) == make(3.5, -0.5));
  /* the same in floats */
  KIT_CHECK(3, (_Complex float)make(8, 6) / (_Complex float)make(2, 2) == make(3.5, -0.5));
  /* division scales its operands, so the squares of large parts do not overflow */
  KIT_CHECK(4, make(0x1p1001, 0) / make(0x1p1000, 0x1p1000) == make(1, -1));
  /* an infinity times a number is an infinity, where the plain formula gives two NaNs */
  KIT_CHECK(5, is_infinite(make(infinity(), quiet_nan()) * make(1, 1)));
  /* a number over zero is an infinity */
  KIT_CHECK(6, is_infinite(make(1, 1) / make(0, 0)));
  /* a number over an infinity is zero */
  KIT_CHECK(7, make(1, 1) / make(infinity(), infinity()) == 0);
  /* a real factor is not made complex first, which would multiply the infinity by zero */
  KIT_CHECK_EQ(8, __imag__(make(infinity(), 3) * OPAQUE(2.0)), 6.0);
  return KIT_PASS;
}
