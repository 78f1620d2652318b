/* A struct of five words: on the stack, spread over registers, or by reference to a copy. */
// kit: sources ../support/probe.S
// kit: tags psabi
// kit[cortex-m0,avr]: skip probe.S has no port to this processor
#include "../support/probe.h"

static struct large {
  uword words[5];
} large;

static NOINLINE void pass(uword after) { CALL(struct large, uword)(large, after); }

int test_main(void) {
  uword after = random64();
  for (int i = 0; i < COUNT(large.words); i++) large.words[i] = random64();
  pass(after);
#if defined __x86_64__
  /* it goes on the stack and uses no register */
  KIT_CHECK(1, IN_WORDS(GPRS, large) && IN_WORDS(0, after));
#elif defined __aarch64__ || defined __s390x__ || defined RISCV_RULES || defined POWERPC_32 || \
    defined __sparc__
  /* the caller makes a copy and passes its address */
  KIT_CHECK(2, BY_REFERENCE(0, large) && IN_WORDS(1, after));
#else
  /* it takes five argument words, in registers as far as they reach */
  KIT_CHECK(3, IN_WORDS(0, large) && IN_WORDS(5, after));
#endif
  return KIT_PASS;
}
