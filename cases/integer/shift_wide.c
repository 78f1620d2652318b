/* Shifts of a double word by every count. Zero and the word size are where they go wrong. */
#include "../support/basics.h"

static void shift(udword value) {
  udword left = value, right = value, arithmetic = value;
  udword sign = value & (udword)1 << (DWORD_BITS - 1);
  for (int count = 0; count < DWORD_BITS; count++) {
    /* a left shift equals that many doublings */
    KIT_CHECK_EQ(1, value << OPAQUE(count), left);
    /* an unsigned right shift brings in zeros */
    KIT_CHECK_EQ(2, value >> OPAQUE(count), right);
    /* a signed right shift brings in the sign, as GCC and clang define it */
    KIT_CHECK_EQ(3, (sdword)value >> OPAQUE(count), (sdword)arithmetic);
    left += left;
    right >>= 1;
    arithmetic = arithmetic >> 1 | sign;
  }
}

int test_main(void) {
  shift(OPAQUE(DWORD(SLIMB_MIN, 1)));
  shift(OPAQUE(DWORD(0, ULIMB_MAX)));
  shift(OPAQUE(DWORD(ULIMB_MAX, 0)));
  for (int i = 0; i < 8; i++) shift(~random_dword());
  return KIT_PASS;
}
