/* The callee extends a narrow result where the psABI lets the caller rely on it. */
// kit: sources ../support/probe.S
// kit: tags psabi
// kit[cortex-m0,avr]: skip probe.S has no port to this processor
#include "../support/probe.h"

/* Each narrow part has its top bit set, and other bits lie above it. */
#define BITS 0x12345678f1e2d3c4

/* The sum keeps the narrowing out of the load. */
#define GIVE(type) \
  static type give_##type(void) { return OPAQUE(BITS - 1) + OPAQUE(1); }
GIVE(s8)
GIVE(u8)
GIVE(s16)
GIVE(u16)
GIVE(s32)
GIVE(u32)

#define EXTENDS(type) (RUN(give_##type), HOLDS_NARROW(at_exit.result[0], type, BITS))

static _Bool give_true(void) { return OPAQUE(0x300); }

int test_main(void) {
  /* bytes */
  KIT_CHECK(1, EXTENDS(s8) && EXTENDS(u8));
  /* shorts */
  KIT_CHECK(2, EXTENDS(s16) && EXTENDS(u16));
  /* int */
  KIT_CHECK(3, EXTENDS(s32));
  /* unsigned, which RISC-V, LoongArch and MIPS sign-extend */
  KIT_CHECK(4, EXTENDS(u32));
  RUN(give_true);
  /* true is exactly 1, in a byte at least */
  KIT_CHECK(5, HOLDS_NARROW(at_exit.result[0], u8, 1));
  return KIT_PASS;
}
