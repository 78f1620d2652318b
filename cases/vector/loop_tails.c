/* Loops that the optimizer vectorizes, at every length: the tail, and operands that overlap. */
#include "../support/bytes.h"

enum { LONGEST = 80 };
static u8 source[LONGEST + 1], target[LONGEST + 24];

static NOINLINE void add_saturating(u8 *restrict to, const u8 *restrict from, int count) {
  for (int i = 0; i < count; i++) to[i] = from[i] > 155 ? 255 : from[i] + 100;
}

static NOINLINE void add_one(u8 *to, const u8 *from, int count) {
  for (int i = 0; i < count; i++) to[i] = from[i] + 1;
}

int test_main(void) {
  fill_pattern(source, sizeof source);
  for (int count = 0; count <= LONGEST; count++) {
    fill_bytes(target, GUARD, sizeof target);
    add_saturating(OPAQUE(target + 0), OPAQUE(source + 1), OPAQUE(count));
    for (int i = 0; i < count; i++) {
      int sum = OPAQUE(source[i + 1]) + 100;
      /* each element is computed, in the body or in the tail */
      KIT_CHECK_EQ(1, target[i], sum > 255 ? 255 : sum);
    }
    /* the last vector does not run past the end */
    KIT_CHECK_EQ(2, value_run(target + count, GUARD, 24), 24);
  }
  for (int distance = 1; distance <= 24; distance++) {
    fill_bytes(target, 0, sizeof target);
    add_one(OPAQUE(target + distance), OPAQUE(target + 0), OPAQUE(LONGEST));
    for (int i = 0; i < LONGEST + distance; i++)
      /* where the operands overlap, an element sees the stores before it */
      KIT_CHECK_EQ(3, target[i], i / distance);
  }
  return KIT_PASS;
}
