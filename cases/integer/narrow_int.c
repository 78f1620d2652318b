/* With a 16-bit int, promotions and constants get other types, and arithmetic wraps sooner (C17 6.3.1.1). */
// kit[!16bit-int]: skip needs a 16-bit int
#include "../support/basics.h"

#define HAS_TYPE(value, type) _Generic(value, type: 1, default: 0)

int test_main(void) {
  unsigned short most = OPAQUE(0xffff);
  /* an int cannot hold every unsigned short, so that promotes to unsigned, and wraps */
  KIT_CHECK(1, HAS_TYPE(+most, unsigned) && most + 1 == 0);
  /* a decimal constant that is too large becomes a long, and a hexadecimal one unsigned */
  KIT_CHECK(2, HAS_TYPE(32768, long) && HAS_TYPE(0x8000, unsigned));
  /* a long holds every unsigned, so the two compare as signed */
  KIT_CHECK(3, OPAQUE(-1L) < OPAQUE(1u));
  /* a product is cut to 16 bits before it is widened: 90000 - 65536 */
  KIT_CHECK_EQ(4, (u32)(OPAQUE(300u) * OPAQUE(300u)), 24464);
  /* a product of longs has both cross terms: (2^16 + 3) * (2^17 + 5) modulo 2^32 */
  KIT_CHECK_EQ(5, OPAQUE(0x10003ul) * OPAQUE(0x20005ul), 0xb000f);
  /* division of an int truncates, with the remainder's sign from the dividend */
  KIT_CHECK(6, OPAQUE(-32767) / OPAQUE(10) == -3276 && OPAQUE(-32767) % OPAQUE(10) == -7);
  long long wide = OPAQUE(-70000L);
  /* widening a long copies its sign into all four new bytes */
  KIT_CHECK_EQ(7, (u64)OPAQUE(wide), 0xfffffffffffeee90);
  /* a plain char promotes with its sign, as AVR's ABI has it */
  KIT_CHECK_EQ(8, +OPAQUE((char)0x80), -128);
  return KIT_PASS;
}
