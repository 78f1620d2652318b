/* Floating values to integers of up to 32 bits lose their fraction (C17 6.3.1.4). */
// kit[avr]: skip needs a 64-bit double
#include "../support/floats.h"

int test_main(void) {
  /* toward zero, not to nearest */
  KIT_CHECK(1, (s32)OPAQUE(2.99) == 2 && (s32)OPAQUE(3.5f) == 3);
  /* toward zero, not down */
  KIT_CHECK(2, (s32)OPAQUE(-2.99) == -2 && (s32)OPAQUE(-0.5f) == 0);
  /* only the whole part has to be in range */
  KIT_CHECK(3, (s32)OPAQUE(2147483647.9) == INT32_MAX && (s32)OPAQUE(-2147483648.9) == INT32_MIN);
  /* so a value above -1 is a valid unsigned zero */
  KIT_CHECK_EQ(4, (u32)OPAQUE(-0.9), 0u);
  /* unsigned values on both sides of 2^31 */
  KIT_CHECK(5, (u32)OPAQUE(2147483647.5) == INT32_MAX && (u32)OPAQUE(0x1p31) == 0x80000000);
  /* the largest unsigned results, zero-extended */
  KIT_CHECK(6, (u64)(u32)OPAQUE(4294967295.5) == UINT32_MAX &&
                   (u32)OPAQUE(0x1.fffffep31f) == 0xffffff00);
  /* narrow types */
  KIT_CHECK(7, (u8)OPAQUE(255.9f) == 255 && (s16)OPAQUE(-32768.5) == INT16_MIN);
  /* _Bool compares with zero instead */
  KIT_CHECK(8, (_Bool)OPAQUE(0.25));
  /* the x87 changes its rounding mode to truncate, and must change it back */
  KIT_CHECK_EQ(9, float_bits(OPAQUE(1.0f) / OPAQUE(3.0f)), 0x3eaaaaabu);
  return KIT_PASS;
}
