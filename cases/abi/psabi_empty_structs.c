/* Whether a struct of no size, which is an extension of C, takes the place of an argument. */
// kit: sources ../support/probe.S
// kit: tags psabi
// kit[cortex-m0,avr]: skip probe.S has no port to this processor
// kit[rv32-bare]: skip needs floating-point registers
// kit[sparc64+clang<19]: xfail clang gives an empty struct no word, and GCC gives it one
#include "../support/probe.h"

static struct empty {
} empty;
static struct beside {
  struct empty nothing;
  double x;
} beside = {{}, 0.3};

static NOINLINE void pass_empty(uword after) { CALL(uword, struct empty, uword)(0, empty, after); }
static NOINLINE void pass_beside(void) { CALL(struct beside)(beside); }

int test_main(void) {
  uword after = random64();
  pass_empty(after);
#if defined __s390x__ || defined POWERPC_32 || defined __sparc__
  /* it goes by reference, or on SPARC has a word to itself */
  KIT_CHECK(1, IN_WORDS(2, after));
#else
  /* it takes nothing */
  KIT_CHECK(2, IN_WORDS(1, after));
#endif
  pass_beside();
#if defined POWERPC_32
  /* with a double beside it, the struct goes by reference like any other */
  KIT_CHECK(5, BY_REFERENCE(0, beside));
#elif defined __i386__ || defined MIPS_O32 || defined __s390x__ || defined ARM_SOFT
  /* with a double beside it, the struct is passed as words */
  KIT_CHECK(3, IN_WORDS(0, beside));
#else
  /* it does not keep a double beside it from its register */
  KIT_CHECK(4, IN_FPR(0, beside.x));
#endif
  return KIT_PASS;
}
