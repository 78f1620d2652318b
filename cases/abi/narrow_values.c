/* One side of a call or the other extends a narrow value; neither may leave it to the other. */
// kit: sources narrow_values.peer.c
#include "../support/basics.h"

s64 widen_s8(s8), widen_u16(u16), widen_s32(s32), widen_u32(u32);
int is_top_half(u32);
s8 narrow_s8(u64);
u16 narrow_u16(u64);
u32 narrow_u32(u64);
_Bool narrow_bool(u64);

int test_main(void) {
  u64 bits = OPAQUE(0x12345678f1e2d3c4);
  /* arguments narrower than int */
  KIT_CHECK(1, widen_s8(bits) == 0xc4 - 0x100 && widen_u16(bits) == 0xd3c4);
  /* 32-bit arguments */
  KIT_CHECK(2, widen_s32(bits) == 0xf1e2d3c4LL - 0x100000000 && widen_u32(bits) == 0xf1e2d3c4LL);
  /* an unsigned argument that the callee compares as it arrives */
  KIT_CHECK(3, is_top_half(bits) && !is_top_half(bits >> 8));
  /* results narrower than int */
  KIT_CHECK(4, narrow_s8(bits) == 0xc4 - 0x100 && narrow_u16(bits) == 0xd3c4);
  /* a 32-bit result */
  KIT_CHECK_EQ(5, (u64)narrow_u32(bits), 0xf1e2d3c4u);
  /* a _Bool result in arithmetic */
  KIT_CHECK_EQ(6, narrow_bool(bits << 32) + narrow_bool(bits) + narrow_bool(0), 2);
  return KIT_PASS;
}
