/* Integers take the general registers in the psABI's order, and then one stack word each. */
// kit: sources ../support/probe.S
// kit: tags psabi
// kit[cortex-m0,avr]: skip probe.S has no port to this processor
#include "../support/probe.h"

int test_main(void) {
  uword w[12];
  for (int i = 0; i < COUNT(w); i++) w[i] = random64();
  CALL(uword, uword, uword, uword, uword, uword, uword, uword, uword, uword, int,
       void *)(w[0], w[1], w[2], w[3], w[4], w[5], w[6], w[7], w[8], w[9], w[10], (void *)w[11]);
  for (int i = 0; i < 10; i++)
    /* each word is in its register or its stack slot */
    KIT_CHECK_EQ(1, argument_word(i), w[i]);
  /* an int lies in the low half of a 64-bit slot, which on big-endian is the second half */
  KIT_CHECK_EQ(2, (u32)argument_word(10), (u32)w[10]);
  /* and takes up the whole slot */
  KIT_CHECK_EQ(3, argument_word(11), w[11]);
  return KIT_PASS;
}
