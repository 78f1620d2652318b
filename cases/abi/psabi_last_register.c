/* A two-word struct when one general register is left. */
// kit: sources ../support/probe.S
// kit: tags psabi
// kit[cortex-m0,avr]: skip probe.S has no port to this processor
#include "../support/probe.h"

#if defined __i386__ || defined __arm__ || defined MIPS_O32
#define FILLERS(x) x, x, x
#elif defined __s390x__
#define FILLERS(x) x, x, x, x
#elif defined __x86_64__ || defined __sparc__
#define FILLERS(x) x, x, x, x, x
#else
#define FILLERS(x) x, x, x, x, x, x, x
#endif

static struct words {
  uword first, second;
} words = {0x11223344, 0x55667788};
static uword after = 0x99aabbcc;

static NOINLINE void pass(void) {
  CALL(FILLERS(uword), struct words, uword)(FILLERS(0), words, after);
}

int test_main(void) {
  int last = COUNT(((int[]){FILLERS(0)}));
  pass();
#if defined __x86_64__
  /* all of it goes on the stack, and the next argument still gets the register */
  KIT_CHECK(1, IN_WORDS(last + 1, words) && IN_WORDS(last, after));
#elif defined __aarch64__
  /* all of it goes on the stack, and the register stays unused */
  KIT_CHECK(2, IN_WORDS(last + 1, words) && IN_WORDS(last + 3, after));
#elif defined __s390x__ || defined POWERPC_32
  /* the register holds its address */
  KIT_CHECK(3, BY_REFERENCE(last, words) && IN_WORDS(last + 1, after));
#else
  /* it is split between the register and the stack; on i386 both halves are on the stack */
  KIT_CHECK(4, IN_WORDS(last, words) && IN_WORDS(last + 2, after));
#endif
  return KIT_PASS;
}
