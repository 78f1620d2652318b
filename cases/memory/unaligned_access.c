/* Loads and stores through a packed struct, at every misalignment. */
#include "../support/bytes.h"

struct __attribute__((packed, may_alias)) unaligned {
  u16 half;
  u32 word;
  u64 wide;
  s16 negative;
};

static _Alignas(16) u8 buffer[48];

static u64 assemble(const volatile u8 *bytes, int size) {
  u64 value = 0;
  for (int i = 0; i < size; i++) value = value << 8 | bytes[IS_BIG_ENDIAN ? i : size - 1 - i];
  return value;
}

int test_main(void) {
  for (int offset = 0; offset < 16; offset++) {
    u8 *bytes = OPAQUE(buffer + offset);
    struct unaligned *view = (struct unaligned *)bytes;
    fill_pattern(buffer, sizeof buffer);
    /* a 16-bit load */
    KIT_CHECK_EQ(1, view->half, assemble(bytes, 2));
    /* a 32-bit load */
    KIT_CHECK_EQ(2, view->word, assemble(bytes + 2, 4));
    /* a 64-bit load */
    KIT_CHECK_EQ(3, view->wide, assemble(bytes + 6, 8));
    /* a signed load that is put together from bytes is still sign-extended */
    KIT_CHECK_EQ(4, view->negative, (s16)assemble(bytes + 14, 2));
    view->wide = OPAQUE(0x8877665544332211);
    /* a 64-bit store */
    KIT_CHECK_EQ(5, assemble(bytes + 6, 8), 0x8877665544332211);
    /* the store leaves the bytes on both sides alone */
    KIT_CHECK_EQ(6, pattern_run(bytes, offset, 6) + pattern_run(bytes + 14, offset + 14, 8), 14);
  }
  return KIT_PASS;
}
