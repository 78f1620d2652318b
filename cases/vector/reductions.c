/* Loops that the optimizer turns into lanes of partial results, against closed forms. */
// kit[16bit-int]: skip needs a 32-bit int
#include "../support/floats.h"

enum { LONGEST = 100 };
static s16 falling[LONGEST];
static u8 bytes[LONGEST];
static float reals[LONGEST];

static NOINLINE s32 sum_of_squares(const s16 *items, int count) {
  s32 sum = 0;
  for (int i = 0; i < count; i++) sum += items[i] * items[i];
  return sum;
}

static NOINLINE u32 sum_of_bytes(const u8 *items, int count) {
  u32 sum = 0;
  for (int i = 0; i < count; i++) sum += items[i];
  return sum;
}

static NOINLINE s16 least(const s16 *items, int count) {
  s16 found = INT16_MAX;
  for (int i = 0; i < count; i++) found = items[i] < found ? items[i] : found;
  return found;
}

static NOINLINE double sum_in_order(const float *items, int count) {
  double sum = 0;
  for (int i = 0; i < count; i++) sum += items[i];
  return sum;
}

int test_main(void) {
  for (int i = 0; i < LONGEST; i++) falling[i] = -1 - i, bytes[i] = 255 - i, reals[i] = 1;
  for (int n = 1; n <= LONGEST; n++) {
    /* a widening product of negative lanes */
    KIT_CHECK_EQ(1, sum_of_squares(OPAQUE(falling + 0), OPAQUE(n)), n * (n + 1) * (2 * n + 1) / 6);
    /* a sum of bytes does not wrap at 8 bits */
    KIT_CHECK_EQ(2, sum_of_bytes(OPAQUE(bytes + 0), OPAQUE(n)), 255 * n - n * (n - 1) / 2);
    /* a minimum, found in each lane and in the tail */
    KIT_CHECK_EQ(3, least(OPAQUE(falling + 0), OPAQUE(n)), -n);
  }
  reals[0] = 0x1p100f;
  reals[64] = -0x1p100f;
  /* floats are added in order: each 1 before the large values cancel is lost */
  KIT_CHECK_EQ(4, sum_in_order(OPAQUE(reals + 0), OPAQUE(LONGEST)), LONGEST - 65);
  return KIT_PASS;
}
