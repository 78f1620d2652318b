/* Products and quotients of complex floats: __mulsc3 and __divsc3 (C17 G.5.1). */
// kit[!libgcc]: skip __mulsc3 and __divsc3 come from libgcc
// kit[avr]: xfail the product of an infinity comes out as a NaN
// kit[ppc+clang]: xfail clang passes and returns a complex value in memory, and GCC, libgcc and glibc in registers
#include "../support/floats.h"

static _Complex float make(float real, float imaginary) {
  return OPAQUE(__builtin_complex(real, imaginary));
}

static int is_infinite(_Complex float z) {
  return __builtin_isinf(__real__ z) || __builtin_isinf(__imag__ z);
}

int test_main(void) {
  float inf = infinity(), nan = quiet_nan();
  /* a plain product */
  KIT_CHECK(1, make(1, 2) * make(3, -4) == make(11, 2));
  /* a plain quotient */
  KIT_CHECK(2, make(8, 4) / make(2, -2) == make(1, 3));
  /* an infinity survives a zero part */
  KIT_CHECK(3, is_infinite(make(inf, inf) * make(0, 1)));
  /* and a NaN part */
  KIT_CHECK(4, is_infinite(make(inf, nan) * make(2, 1)));
  /* a division by zero */
  KIT_CHECK(5, is_infinite(make(1, 1) / make(0, 0)));
  /* a division by an infinity */
  KIT_CHECK(6, make(1, 1) / make(inf, inf) == 0);
  /* the squares would overflow */
  KIT_CHECK(7, make(0x1p100f, 0x1p100f) / make(0x1p99f, 0x1p99f) == 2);
  return KIT_PASS;
}
