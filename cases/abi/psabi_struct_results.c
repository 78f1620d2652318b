/* Which structs come back in registers, and where the address goes for those that do not. */
// kit: sources ../support/probe.S
// kit: tags psabi
// kit[cortex-m0,avr]: skip probe.S has no port to this processor
#include "../support/probe.h"

struct one {
  uword word;
};
struct two {
  uword first, second;
};
/* SPARC returns up to four words in registers. */
struct large {
#ifdef __sparc__
  uword words[5];
#else
  uword words[3];
#endif
};

#define MARK 0x5a6b7c8du

/* The caller passes an address in its own frame, ahead of the arguments or in x8. */
static int passed_an_address(void) {
#ifdef __aarch64__
  return argument_word(0) == MARK && at_entry.special - at_entry.sp < 1024;
#elif defined __powerpc64__
  /* A caller that passes all in registers may keep its own data where the arguments would go. */
  return argument_word(1) == MARK && argument_word(0) - at_entry.sp < 1024;
#else
  return argument_word(1) == MARK && argument_word(0) - stack_arguments() < 1024;
#endif
}

#define IN_MEMORY(type) (((type(*)(uword))OPAQUE(&probe_hidden_pointer))(MARK), passed_an_address())

#if defined __i386__ || defined __s390x__ || defined MIPS_O32 || defined POWERPC_32
#define WORDS_IN_REGISTERS 0
#elif defined __arm__
#define WORDS_IN_REGISTERS 1
#else
#define WORDS_IN_REGISTERS 2
#endif

#if WORDS_IN_REGISTERS >= 1
static struct one give_one(void) { return (struct one){OPAQUE(0x11223344)}; }
#endif
#if WORDS_IN_REGISTERS >= 2
static struct two give_two(void) { return (struct two){OPAQUE(0x55667788), OPAQUE(0x99aabbcc)}; }
#endif

int test_main(void) {
#if WORDS_IN_REGISTERS >= 1
  RUN(give_one);
  /* one word comes back in a register */
  KIT_CHECK_EQ(1, at_exit.result[0], 0x11223344u);
#else
  /* even one word comes back in memory */
  KIT_CHECK(2, IN_MEMORY(struct one));
#endif
#if WORDS_IN_REGISTERS >= 2
  RUN(give_two);
  /* two words come back in two registers */
  KIT_CHECK(3, at_exit.result[0] == 0x55667788 && at_exit.result[1] == 0x99aabbcc);
#else
  /* two words come back in memory */
  KIT_CHECK(4, IN_MEMORY(struct two));
#endif
  /* a larger one does everywhere */
  KIT_CHECK(5, IN_MEMORY(struct large));
  return KIT_PASS;
}
