/* Lane 0 lies at the lowest address, and a cast keeps the bytes. Big-endian targets must swap. */
// kit[avr]: skip clang does not align the stack on AVR, which a variable lane needs
#include "../support/bytes.h"
#include "../support/vectors.h"

typedef u32x4 __attribute__((aligned(1), may_alias)) unaligned_u32x4;

int test_main(void) {
  static const u16 ascending[] = {1, 2, 3, 4, 5, 6, 7, 8};
  u16x8 halves = OPAQUE((u16x8){0, 1, 2, 3, 4, 5, 6, 7}) + 1;
  /* a vector is stored like an array */
  KIT_CHECK_MEM(1, &halves, ascending, 16);
  u32x4 words = (u32x4)(OPAQUE(halves) + 1) + 0x100;
  /* a cast between two operations joins lanes as memory would */
  KIT_CHECK_EQ(2, words[1], IS_BIG_ENDIAN ? 0x00040105 : 0x00050104);
  /* and splits them so */
  KIT_CHECK_EQ(3, ((u8x16)(OPAQUE(words) + 1))[IS_BIG_ENDIAN ? 15 : 12], IS_BIG_ENDIAN ? 10 : 9);

  for (int lane = 0; lane < 8; lane++) {
    u16x8 changed = OPAQUE(halves);
    changed[OPAQUE(lane)] = 0xbeef;
    /* a store by a variable index changes that lane alone */
    KIT_CHECK(4, LANES_ARE(changed, i == lane ? 0xbeef : i + 1));
  }

  static _Alignas(16) u8 buffer[32];
  fill_pattern(buffer, sizeof buffer);
  for (int offset = 0; offset < 16; offset++) {
    u32x4 loaded = *(unaligned_u32x4 *)OPAQUE(buffer + offset) ^ OPAQUE((u32x4){0});
    /* an unaligned load, where AltiVec's own would drop the low bits of the address */
    KIT_CHECK_EQ(5, pattern_run(&loaded, offset, 16), 16);
  }
  return KIT_PASS;
}
