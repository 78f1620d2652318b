/* Byte swaps, alone and merged into a load or a store. */
// kit[16bit-int]: skip needs a 32-bit int
#include "../support/basics.h"

static NOINLINE u32 load_big_endian(const u8 *bytes) {
  return (u32)bytes[0] << 24 | bytes[1] << 16 | bytes[2] << 8 | bytes[3];
}

static NOINLINE u32 load_little_endian(const u8 *bytes) {
  return (u32)bytes[3] << 24 | bytes[2] << 16 | bytes[1] << 8 | bytes[0];
}

static NOINLINE void store_swapped(u64 *to, const u64 *from) { *to = __builtin_bswap64(*from); }

int test_main(void) {
  u64 value = OPAQUE(0x81a2c3e4f5d6b798), stored;
  /* 16 bits, with nothing left over from the bits above them */
  KIT_CHECK_EQ(1, (u64)__builtin_bswap16(value), 0x98b7u);
  /* 32 bits, zero-extended */
  KIT_CHECK_EQ(2, (u64)__builtin_bswap32(value), 0x98b7d6f5u);
  /* 64 bits, where two registers also change places */
  KIT_CHECK_EQ(3, __builtin_bswap64(value), 0x98b7d6f5e4c3a281);
  /* a swap and then a sign extension, which Arm does in one instruction */
  KIT_CHECK_EQ(4, (s32)(s16)__builtin_bswap16(value), 0x98b7 - 0x10000);
  store_swapped(OPAQUE(&stored), OPAQUE(&value));
  /* a swap between memory and memory */
  KIT_CHECK_EQ(5, stored, 0x98b7d6f5e4c3a281);

  static const u8 bytes[] = {0, 0x91, 0xa2, 0xb3, 0xc4};
  /* four byte loads, which the optimizer merges into one in the right order */
  KIT_CHECK_EQ(6, load_big_endian(OPAQUE(bytes + 1)), 0x91a2b3c4);
  /* and in the other order */
  KIT_CHECK_EQ(7, load_little_endian(OPAQUE(bytes + 1)), 0xc4b3a291);
  return KIT_PASS;
}
