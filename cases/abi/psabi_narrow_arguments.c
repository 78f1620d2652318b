/* The caller extends a narrow argument where the psABI lets the callee rely on it. */
// kit: sources ../support/probe.S
// kit: tags psabi
// kit[cortex-m0,avr]: skip probe.S has no port to this processor
#include "../support/probe.h"

int test_main(void) {
  /* Each narrow part has its top bit set, and other bits lie above it. */
  u64 bits = OPAQUE(0x12345678f1e2d3c4);
  CALL(s8, u8, s16, u16, s32, u32, _Bool)(bits, bits, bits, bits, bits, bits, bits);
  /* signed char */
  KIT_CHECK(1, HOLDS_NARROW(argument_word(0), s8, bits));
  /* unsigned char */
  KIT_CHECK(2, HOLDS_NARROW(argument_word(1), u8, bits));
  /* short */
  KIT_CHECK(3, HOLDS_NARROW(argument_word(2), s16, bits));
  /* unsigned short */
  KIT_CHECK(4, HOLDS_NARROW(argument_word(3), u16, bits));
  /* int */
  KIT_CHECK(5, HOLDS_NARROW(argument_word(4), s32, bits));
  /* unsigned, which RISC-V, LoongArch and MIPS sign-extend */
  KIT_CHECK(6, HOLDS_NARROW(argument_word(5), u32, bits));
  /* true is exactly 1, in a byte at least */
  KIT_CHECK(7, HOLDS_NARROW(argument_word(6), u8, 1));
  return KIT_PASS;
}
