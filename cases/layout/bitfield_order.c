/* Bit-fields fill a unit from its least significant bit, or on big-endian from its most. */
// kit[avr]: skip states no rule for the ABI of AVR
#include "../support/basics.h"

union fields {
  struct {
    u32 a : 4, b : 9, c : 3, d : 16;
  };
  u32 word;
};

int test_main(void) {
  /* a = 1, b = 0x123, c = 5 and d = 0xbeef */
  u32 image = IS_BIG_ENDIAN ? 1u << 28 | 0x123 << 19 | 5 << 16 | 0xbeef
                            : 1 | 0x123 << 4 | 5 << 13 | 0xbeefu << 16;
  static union fields initialized = {{1, 0x123, 5, 0xbeef}};
  /* a static initializer */
  KIT_CHECK_EQ(1, OPAQUE(&initialized)->word, image);

  union fields written = {{OPAQUE(1), OPAQUE(0x123), OPAQUE(5), OPAQUE(0xbeef)}};
  /* stores at run time */
  KIT_CHECK_EQ(2, OPAQUE(&written)->word, image);

  union fields read = {.word = OPAQUE(image)};
  /* loads at run time */
  KIT_CHECK(3, read.a == 1 && read.b == 0x123 && read.c == 5 && read.d == 0xbeef);
  return KIT_PASS;
}
