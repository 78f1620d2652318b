/* __builtin_convertvector converts each lane as a cast would. */
// kit[avr]: skip clang does not align the stack on AVR, which a variable lane needs
#include "../support/vectors.h"

typedef s16 s16x4 __attribute__((vector_size(8)));
typedef u8 u8x4 __attribute__((vector_size(4)));

#define CONVERTS(vector, type) LANES_ARE(__builtin_convertvector(vector, type), vector[i])

int test_main(void) {
  for (int round = 0; round < 50; round++) {
    s32x4 words = RANDOM_VECTOR(s32x4);
    u32x4 unsigned_words = (u32x4)words;
    s16x4 halves = __builtin_convertvector(words, s16x4);
    u8x4 bytes = __builtin_convertvector(words, u8x4);
    /* narrowing truncates, where the pack instructions saturate */
    KIT_CHECK(1, LANES_ARE(halves, words[i]) && LANES_ARE(bytes, words[i]));
    halves = OPAQUE(halves);
    bytes = OPAQUE(bytes);
    /* widening goes by the sign of the source */
    KIT_CHECK(2, CONVERTS(halves, u32x4) && CONVERTS(bytes, s32x4));
    /* signed lanes round to the nearest float */
    KIT_CHECK(3, CONVERTS(words, f32x4));
    /* so do unsigned ones, which SSE2 converts in two halves */
    KIT_CHECK(4, CONVERTS(unsigned_words, f32x4));
  }
  f32x4 reals = OPAQUE((f32x4){-2.75f, 2.75f, -0x1p31f, 0.99f});
  /* floats are truncated toward zero */
  KIT_CHECK(5, LANES_ARE(__builtin_convertvector(reals, s32x4), ((s32[]){-2, 2, INT32_MIN, 0})[i]));
  reals = OPAQUE((f32x4){0x1p31f, 0x1.fffffep31f, 0x1.fffffep30f, 1.5f});
  /* also to unsigned lanes, on both sides of 2^31 */
  KIT_CHECK(6, CONVERTS(reals, u32x4));
  return KIT_PASS;
}
