/* A double word after a single one: some psABIs skip a register, to start at an even one. */
// kit[64bit+!int128]: skip no integer takes two registers
// kit: sources ../support/probe.S
// kit: tags psabi
// kit[cortex-m0,avr]: skip probe.S has no port to this processor
// kit[sparc64+clang<22]: xfail clang passes __int128 from an odd register
#include "../support/probe.h"

#if defined __powerpc64__ || defined MIPS_N64
/* Here the rule is written for aggregates. */
typedef struct {
  _Alignas(16) udword value;
} pair;
#else
typedef udword pair;
#endif

static pair wide;

static NOINLINE void pass(uword after) { CALL(uword, pair, uword)(0, wide, after); }

int test_main(void) {
  uword after = random64();
  *(udword *)&wide = ~random_dword();
  pass(after);
#if defined __s390x__
  /* it is passed by reference */
  KIT_CHECK(1, BY_REFERENCE(1, wide) && IN_WORDS(2, after));
#elif defined __i386__ || defined __x86_64__ || defined RISCV_RULES
  /* it takes the next two words */
  KIT_CHECK(2, IN_WORDS(1, wide) && IN_WORDS(3, after));
#else
  /* it starts at an even register, and the one that it skips stays unused */
  KIT_CHECK(3, IN_WORDS(2, wide) && IN_WORDS(4, after));
#endif
  return KIT_PASS;
}
