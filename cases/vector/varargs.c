/* Vectors through va_arg. The flags restate Debian's defaults, so that the xfails hold elsewhere. */
// kit: sources arguments.peer.c
// kit: tags abi
// kit[x86+clang]: cflags -mno-sse
// kit[arm+clang,thumb+clang]: cflags -mfpu=vfpv3-d16
// kit[x86+clang]: xfail without SSE, clang passes each byte in a word, but va_arg reads 16 bytes
// kit[arm+clang,thumb+clang]: xfail without NEON, clang passes each byte in a word, but va_arg reads 16 bytes
// kit[ppc64+clang]: xfail without VSX, clang passes 64-bit lanes unaligned, but va_arg aligns to 16
// kit[avr]: skip clang crashes on it for AVR
// kit[cortex-m0+clang,cortex-m4+clang,cortex-m33+clang]: xfail without NEON, clang passes each byte in a word, but va_arg reads 16 bytes
// kit[armel+clang,ppc+clang,sparc64+clang]: xfail with no vector unit, clang passes each byte apart, but va_arg reads 16 bytes
#include "arguments.h"

int test_main(void) {
  /* sixteen bytes */
  KIT_CHECK_EQ(1, DAMAGED_VARIADIC(bytes16), INTACT);
  /* four floats */
  KIT_CHECK_EQ(2, DAMAGED_VARIADIC(floats4), INTACT);
  /* two 64-bit integers */
  KIT_CHECK_EQ(3, DAMAGED_VARIADIC(wide2), INTACT);
  /* a struct of two vectors */
  KIT_CHECK_EQ(4, DAMAGED_VARIADIC(two_vectors), INTACT);
  return KIT_PASS;
}
