/* Narrowing and widening between integer types (C17 6.3.1), in registers that are wider. */
#include "../support/basics.h"

int test_main(void) {
  u64 value = OPAQUE(0x12345678f0e0d0c0);
  /* narrowing to an unsigned type keeps the low bits */
  KIT_CHECK(1, (u8)value == 0xc0 && (u16)value == 0xd0c0 && (u32)value == 0xf0e0d0c0);
  /* narrowing to a signed type wraps, as GCC and clang define it */
  KIT_CHECK(2, (s8)value == -0x40 && (s16)value == -0x2f40 && (s32)value == -0x0f1f2f40);
  /* widening goes by the sign of the source, not of the destination */
  KIT_CHECK_EQ(3, (u64)(s16)value, 0xffffffffffffd0c0);
  /* an unsigned source is zero-extended, also where registers keep it sign-extended */
  KIT_CHECK_EQ(4, (s64)OPAQUE(0x80000000u), 0x80000000LL);
  /* a 32-bit sum wraps before it is widened */
  KIT_CHECK_EQ(5, (u64)(OPAQUE(0xffffffffu) + 2), 1u);
  /* a 32-bit shift loses its top bits before it is widened */
  KIT_CHECK_EQ(6, (u64)(OPAQUE(0xc0000001u) << OPAQUE(1)), 0x80000002u);
  /* a 32-bit right shift does not bring in the upper half */
  KIT_CHECK_EQ(7, (u32)value >> OPAQUE(4), 0x0f0e0d0cu);
  /* conversion to _Bool compares with zero, and does not truncate */
  KIT_CHECK(8, (_Bool)OPAQUE(0x100) && (_Bool)OPAQUE(1ULL << 32));
  /* widening to a double word fills the second register with the sign */
  KIT_CHECK_EQ(9, (udword)OPAQUE(-2), DWORD(ULIMB_MAX, ULIMB_MAX - 1));
  return KIT_PASS;
}
