/* Scalars lie in memory in the byte order that the compiler announces. */
// kit[avr]: skip needs a 64-bit double
#include "../support/basics.h"

static int holds(const volatile void *object, const char *big_endian, int size) {
  for (int i = 0; i < size; i++) {
    u8 byte = ((const volatile u8 *)object)[IS_BIG_ENDIAN ? i : size - 1 - i];
    if (byte != (u8)big_endian[i]) return 0;
  }
  return 1;
}

union parts {
  u64 whole;
  u32 halves[2];
  u16 quarters[4];
};

int test_main(void) {
  static const u32 initialized = 0x01020304;
  u64 stored = OPAQUE(0x0102030405060708);
  double real = OPAQUE(-0x1.23456789abcdep1);
  /* data that the assembler wrote */
  KIT_CHECK(1, holds(&initialized, "\1\2\3\4", 4));
  /* a 64-bit store, which is two stores on a 32-bit target */
  KIT_CHECK(2, holds(&stored, "\1\2\3\4\5\6\7\10", 8));
  /* a double has its two words in the same order as an integer */
  KIT_CHECK(3, holds(&real, "\xc0\x02\x34\x56\x78\x9a\xbc\xde", 8));

  union parts parts = {OPAQUE(0x0102030405060708)};
  /* reading a part of a union, which the optimizer does with a shift */
  KIT_CHECK_EQ(4, parts.halves[0], IS_BIG_ENDIAN ? 0x01020304u : 0x05060708u);
  parts.quarters[1] = OPAQUE(0xaabb);
  /* writing a part of it */
  KIT_CHECK_EQ(5, parts.whole, IS_BIG_ENDIAN ? 0x0102aabb05060708u : 0x01020304aabb0708u);
  return KIT_PASS;
}
