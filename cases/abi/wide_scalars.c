/* Scalars that take two registers. */
// kit: sources wide_scalars.peer.c
// kit[avr+clang]: xfail clang passes the struct itself, but va_arg reads a pointer to it
// kit[sparc64+clang]: xfail clang passes a float in a variadic aggregate where va_arg does not look
// kit[ppc+clang]: xfail clang crashes on it
#include "wide_scalars.h"

int test_main(void) {
  /* a double word */
  KIT_CHECK_EQ(1, DAMAGED(udword), INTACT);
  /* a complex float */
  KIT_CHECK_EQ(2, DAMAGED(complex_float), INTACT);
  /* a complex double */
  KIT_CHECK_EQ(3, DAMAGED(complex_double), INTACT);
  /* a double word in a struct */
  KIT_CHECK_EQ(4, DAMAGED(holds_dword), INTACT);
  /* the same through va_arg */
  KIT_CHECK_EQ(5, DAMAGED_VARIADIC(holds_dword), INTACT);
  /* a complex float in a struct */
  KIT_CHECK_EQ(6, DAMAGED(holds_complex), INTACT);
  /* the same through va_arg */
  KIT_CHECK_EQ(7, DAMAGED_VARIADIC(holds_complex), INTACT);
  return KIT_PASS;
}
