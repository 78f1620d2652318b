/* The caller and va_arg agree on whether a double word starts at an even register. */
// kit: sources wide_scalars.peer.c
// kit[mips64el+clang]: xfail clang passes __int128 from an odd register, but va_arg skips to an even one
// kit[ppc+clang]: xfail clang crashes on it
#include "wide_scalars.h"

int test_main(void) {
  /* after a pointer, another double word, an int and a double */
  KIT_CHECK_EQ(1, DAMAGED_VARIADIC(udword), INTACT);
  return KIT_PASS;
}
