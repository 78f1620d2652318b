/* Where in a register a struct lies that does not fill it. */
// kit: sources ../support/probe.S
// kit: tags psabi
// kit[cortex-m0,avr]: skip probe.S has no port to this processor
#include "../support/probe.h"

static struct two {
  u8 bytes[2];
} two = {{0x81, 0x92}};
static struct three {
  u8 bytes[3];
} three = {{0xa3, 0xb4, 0xc5}};
static struct words {
  uword first, second;
} words = {0x11223344, 0x55667788};

static NOINLINE void pass(void) { CALL(struct two, struct three, struct words)(two, three, words); }

int test_main(void) {
  pass();
#if defined __s390x__
  /* a struct as large as an integer type is passed as that integer */
  KIT_CHECK_EQ(1, (u16)argument_word(0), 0x8192);
  /* any other by reference */
  KIT_CHECK(2, BY_REFERENCE(1, three) && BY_REFERENCE(2, words));
#elif defined POWERPC_32
  /* every struct is passed by reference */
  KIT_CHECK(6, BY_REFERENCE(0, two) && BY_REFERENCE(1, three) && BY_REFERENCE(2, words));
#else
#if defined __powerpc64__ && IS_BIG_ENDIAN
  /* it lies in the low bits */
  KIT_CHECK(3, (u16)argument_word(0) == 0x8192 && (argument_word(1) & 0xffffff) == 0xa3b4c5);
#else
  /* it lies as a whole word loaded from its address would: on big-endian, in the high bits */
  KIT_CHECK(4, IN_WORDS(0, two) && IN_WORDS(1, three));
#endif
  /* two words take two registers, in the order of memory */
  KIT_CHECK(5, IN_WORDS(2, words));
#endif
  return KIT_PASS;
}
