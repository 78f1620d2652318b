/* The portable rotation idiom, which compilers turn into one instruction, at every count. */
#include "../support/basics.h"

#define DEFINE(type, bits) \
  static NOINLINE type left##bits(type x, unsigned n) { \
    return (type)(x << (n & (bits - 1)) | x >> (-n & (bits - 1))); \
  } \
  static NOINLINE type right##bits(type x, unsigned n) { \
    return (type)(x >> (n & (bits - 1)) | x << (-n & (bits - 1))); \
  }

DEFINE(u8, 8)
DEFINE(u16, 16)
DEFINE(u32, 32)
DEFINE(u64, 64)

int test_main(void) {
  const u64 start = OPAQUE(0xc3a5f00f9137e4b1);
  u8 byte = start;
  u16 half = start;
  u32 word = start;
  u64 wide = start;
  for (unsigned count = 0; count <= 130; count++) {
    /* 8 bits rotate within themselves, not within the register */
    KIT_CHECK(1, left8(start, count) == byte && right8(byte, count) == (u8)start);
    /* 16 bits */
    KIT_CHECK(2, left16(start, count) == half && right16(half, count) == (u16)start);
    /* 32 bits */
    KIT_CHECK(3, left32(start, count) == word && right32(word, count) == (u32)start);
    /* 64 bits, across two registers on a 32-bit target */
    KIT_CHECK(4, left64(start, count) == wide && right64(wide, count) == start);
    byte = byte * 2 + (OPAQUE(byte) >> 7);
    half = half * 2 + (OPAQUE(half) >> 15);
    word = word * 2 + (OPAQUE(word) >> 31);
    wide = wide * 2 + (OPAQUE(wide) >> 63);
  }
  return KIT_PASS;
}
