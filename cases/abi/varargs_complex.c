/* Complex values through va_arg. The default promotions leave a complex float as it is. */
// kit: sources wide_scalars.peer.c
// kit[mips64el+clang]: xfail clang passes a complex float in two registers, but va_arg reads one
// kit[avr+clang]: xfail clang passes the struct itself, but va_arg reads a pointer to it
// kit[sparc64+clang]: xfail clang passes a float in a variadic aggregate where va_arg does not look
// kit[ppc+clang]: xfail clang crashes on it
#include "wide_scalars.h"

int test_main(void) {
  /* a complex double */
  KIT_CHECK_EQ(1, DAMAGED_VARIADIC(complex_double), INTACT);
  /* a complex float */
  KIT_CHECK_EQ(2, DAMAGED_VARIADIC(complex_float), INTACT);
  return KIT_PASS;
}
