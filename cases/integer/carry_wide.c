/* Carries, borrows and comparisons between the two words of a double word. */
#include "../support/basics.h"

static const ulimb words[] = {0, 1, SLIMB_MAX, SLIMB_MIN, ULIMB_MAX};

static void combine(ulimb a_high, ulimb a_low, ulimb b_high, ulimb b_low) {
  udword a = OPAQUE(DWORD(a_high, a_low)), b = OPAQUE(DWORD(b_high, b_low));
  int carry = a_low + b_low < a_low, borrow = a_low < b_low;
  /* a sum carries out of the low word */
  KIT_CHECK_EQ(1, a + b, DWORD(a_high + b_high + carry, a_low + b_low));
  /* a difference borrows from the high word */
  KIT_CHECK_EQ(2, a - b, DWORD(a_high - b_high - borrow, a_low - b_low));
  /* negation borrows unless the low word is zero */
  KIT_CHECK_EQ(3, -a, DWORD(-a_high - (a_low != 0), -a_low));
  /* an unsigned comparison goes by the high words first */
  KIT_CHECK_EQ(4, a < b, a_high == b_high ? borrow : a_high < b_high);
  /* a signed one reads the low words as unsigned all the same */
  KIT_CHECK_EQ(5, (sdword)a < (sdword)b, a_high == b_high ? borrow : (slimb)a_high < (slimb)b_high);
  /* equality needs both words */
  KIT_CHECK_EQ(6, a == b, a_high == b_high && a_low == b_low);
}

int test_main(void) {
  for (int i = 0; i < COUNT(words); i++)
    for (int j = 0; j < COUNT(words); j++)
      for (int k = 0; k < COUNT(words); k++)
        for (int l = 0; l < COUNT(words); l++) combine(words[i], words[j], words[k], words[l]);
  return KIT_PASS;
}
