/* Vectors as arguments and results, with a vector unit or without one. */
// kit: sources arguments.peer.c
// kit: tags abi
// kit[avr]: skip clang crashes on it for AVR
// kit[sparc64+clang<19]: xfail clang writes assembly that GNU as refuses
#include "arguments.h"

int test_main(void) {
  /* sixteen bytes */
  KIT_CHECK_EQ(1, DAMAGED(bytes16), INTACT);
  /* four floats */
  KIT_CHECK_EQ(2, DAMAGED(floats4), INTACT);
  /* two 64-bit integers */
  KIT_CHECK_EQ(3, DAMAGED(wide2), INTACT);
  /* a struct of two vectors */
  KIT_CHECK_EQ(4, DAMAGED(two_vectors), INTACT);
  return KIT_PASS;
}
