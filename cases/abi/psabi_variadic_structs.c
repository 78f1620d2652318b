/* A struct of doubles for an ellipsis loses its floating-point registers under some psABIs. */
// kit: sources ../support/probe.S
// kit: tags psabi
// kit[cortex-m0,avr]: skip probe.S has no port to this processor
#include "../support/probe.h"

static struct two {
  double x, y;
} two = {0.2, 0.3};

static NOINLINE void pass(void) { CALL(uword, ...)(0, two); }

int test_main(void) {
  pass();
#if defined __x86_64__ || defined __aarch64__
  /* it goes where a named one would */
  KIT_CHECK(1, IN_FPR(0, two.x) && IN_FPR(1, two.y));
#elif defined __s390x__ || __riscv_xlen == 32 || defined POWERPC_32
  /* it goes by reference */
  KIT_CHECK(2, BY_REFERENCE(1, two));
#elif defined __arm__ || defined MIPS_O32
  /* it starts at an even general register, and runs on to the stack */
  KIT_CHECK(3, IN_WORDS(2, two));
#else
  /* it takes the next argument words */
  KIT_CHECK(4, IN_WORDS(1, two));
#endif
#ifdef __x86_64__
  /* %al counts its registers */
  KIT_CHECK(5, (u8)at_entry.special >= 2 && (u8)at_entry.special <= 8);
#endif
  return KIT_PASS;
}
