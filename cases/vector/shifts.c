/* Shifts by one count, and by a count for each lane. */
// kit[avr]: skip clang crashes on it for AVR
#include "../support/vectors.h"

int test_main(void) {
  for (int count = 0; count < 64; count++) {
    u8x16 bytes = RANDOM_VECTOR(u8x16);
    s8x16 signed_bytes = (s8x16)bytes, byte_counts = RANDOM_VECTOR(s8x16) & 7;
    /* no bits cross between bytes, though SSE2 shifts them in pairs */
    KIT_CHECK(1, LANES_ARE(bytes << 3, bytes[i] << 3) && LANES_ARE(bytes >> 5, bytes[i] >> 5));
    /* each signed byte brings in its own sign */
    KIT_CHECK(2, LANES_ARE(signed_bytes >> byte_counts, signed_bytes[i] >> byte_counts[i]));

    u32x4 words = RANDOM_VECTOR(u32x4), counts = RANDOM_VECTOR(u32x4) & 31;
    /* a left shift by lane, which SSE2 does with a multiplication */
    KIT_CHECK(3, LANES_ARE(words << counts, words[i] << counts[i]));
    /* a right shift by lane, which NEON does with a negated count */
    KIT_CHECK(4, LANES_ARE(words >> counts, words[i] >> counts[i]));

    s64x2 wide = RANDOM_VECTOR(s64x2);
    /* a signed 64-bit shift, at every count */
    KIT_CHECK(5, LANES_ARE(wide >> OPAQUE(count), wide[i] >> count));
  }
  return KIT_PASS;
}
