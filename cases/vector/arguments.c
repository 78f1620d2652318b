/* Vectors as arguments and results, with a vector unit or without one. */
// kit: sources arguments.peer.c
// kit: tags abi
#include "arguments.h"

int test_main(void) {
  /* sixteen bytes */
  KIT_CHECK_EQ(1, DAMAGED(bytes16), INTACT);
  /* the same through va_arg */
  KIT_CHECK_EQ(2, DAMAGED_VARIADIC(bytes16), INTACT);
  /* four floats */
  KIT_CHECK_EQ(3, DAMAGED(floats4), INTACT);
  /* the same through va_arg */
  KIT_CHECK_EQ(4, DAMAGED_VARIADIC(floats4), INTACT);
  /* two 64-bit integers */
  KIT_CHECK_EQ(5, DAMAGED(wide2), INTACT);
  /* the same through va_arg */
  KIT_CHECK_EQ(6, DAMAGED_VARIADIC(wide2), INTACT);
  /* a struct of two vectors */
  KIT_CHECK_EQ(7, DAMAGED(two_vectors), INTACT);
  /* the same through va_arg */
  KIT_CHECK_EQ(8, DAMAGED_VARIADIC(two_vectors), INTACT);
  return KIT_PASS;
}
