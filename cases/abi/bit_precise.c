/* _BitInt across a call: the two sides agree on who clears or extends the unused bits. */
// kit: sources bit_precise.peer.c
// kit[avr]: skip clang has no _BitInt for AVR
#include "bit_precise.h"
#include <kit/exit.h>

int test_main(void) {
#ifndef __BITINT_MAXWIDTH__
  kit_skip("the compiler has no _BitInt for this target");
#else
  if (!OPAQUE(&sum_of)) kit_skip("the peer compiler has no _BitInt for this target");
  s7 small = OPAQUE(0x1c0);
  u17 middle = OPAQUE(-1);
  s33 large = OPAQUE(0x700000000);
  s64 sum = sum_of(small, middle, large, small, middle, large, small, middle, large, small);
  /* arguments, in registers and in memory */
  KIT_CHECK_EQ(1, sum, 4 * -64 + 3 * 0x1ffff + 3 * -0x100000000);
  /* a signed result */
  KIT_CHECK_EQ(2, (int)low_7(OPAQUE(0x17f)), -1);
  /* an unsigned one */
  KIT_CHECK_EQ(3, (int)low_17(OPAQUE(-2)), 0x1fffe);
  u100 twice = doubled(1, (u100)OPAQUE(0xc00000001) << 64 | OPAQUE(1ULL << 63), 6);
  /* several words wrap at bit 100 */
  KIT_CHECK(4, (u64)(twice >> 64) == 0x800000003 && (u64)twice == 5);
  return KIT_PASS;
#endif
}
