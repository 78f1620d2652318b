/* Structs and arrays inside each other, which a psABI flattens before it classifies. */
// kit: sources nested_aggregates.peer.c
// kit[avr+clang]: xfail clang passes the struct itself, but va_arg reads a pointer to it
// kit[sparc64+clang]: xfail clang passes a float in a variadic aggregate where va_arg does not look
#include "nested_aggregates.h"

int test_main(void) {
  /* one float, three levels down */
  KIT_CHECK_EQ(1, DAMAGED(wrapped_float), INTACT);
  /* the same through va_arg */
  KIT_CHECK_EQ(2, DAMAGED_VARIADIC(wrapped_float), INTACT);
  /* a homogeneous aggregate of two dimensions */
  KIT_CHECK_EQ(3, DAMAGED(float_grid), INTACT);
  /* the same through va_arg */
  KIT_CHECK_EQ(4, DAMAGED_VARIADIC(float_grid), INTACT);
  /* an array of mixed structs */
  KIT_CHECK_EQ(5, DAMAGED(mixed_rows), INTACT);
  /* the same through va_arg */
  KIT_CHECK_EQ(6, DAMAGED_VARIADIC(mixed_rows), INTACT);
  /* an inner struct that spans two words */
  KIT_CHECK_EQ(7, DAMAGED(straddling), INTACT);
  /* the same through va_arg */
  KIT_CHECK_EQ(8, DAMAGED_VARIADIC(straddling), INTACT);
  /* a complex member counts as two */
  KIT_CHECK_EQ(9, DAMAGED(complex_and_float), INTACT);
  /* the same through va_arg */
  KIT_CHECK_EQ(10, DAMAGED_VARIADIC(complex_and_float), INTACT);
  return KIT_PASS;
}
