/* Where the caller of a variadic function puts a floating argument. */
// kit: sources ../support/probe.S
// kit: tags psabi
// kit[cortex-m0,avr]: skip probe.S has no port to this processor
#include "../support/probe.h"

int test_main(void) {
  float narrow = OPAQUE(1.375f);
  double promoted = 1.375;
  CALL(uword, ...)(0, narrow, (s8)OPAQUE(0x1fe));
#if defined __x86_64__ || defined __aarch64__ || defined __s390x__ || defined POWERPC_32
  /* as a double, in the register that a named one would take */
  KIT_CHECK(1, IN_FPR(0, promoted));
  int next = 1;
#elif defined __arm__ || defined MIPS_O32 || __riscv_xlen == 32
  /* as a double, in an even pair of general registers */
  KIT_CHECK(2, IN_WORDS(2, promoted));
  int next = 4;
#else
  /* as a double, in the next argument words */
  KIT_CHECK(3, IN_WORDS(1, promoted));
  int next = 1 + WORDS_PER_DOUBLE;
#endif
  /* a char follows it, promoted to int */
  KIT_CHECK_EQ(4, (s32)argument_word(next), -2);
#ifdef __x86_64__
  /* %al is an upper bound on the vector registers in use */
  KIT_CHECK(5, (u8)at_entry.special >= 1 && (u8)at_entry.special <= 8);
#endif
  return KIT_PASS;
}
