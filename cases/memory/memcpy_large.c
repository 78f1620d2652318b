/* memcpy round each power of two, where implementations change strategy. */
// kit[avr]: skip needs more memory than the chip has
#include "../support/bytes.h"

enum { MARGIN = 64, LONGEST = 1 << 16 };
static _Alignas(64) u8 source[LONGEST + MARGIN], target[LONGEST + 3 * MARGIN];

static void copy(size_t to, size_t from, size_t length) {
  fill_bytes(target, GUARD, to + length + MARGIN);
  call_memcpy(target + to, source + from, length);
  /* every byte arrives */
  KIT_CHECK_EQ(1, pattern_run(target + to, from, length), length);
  /* nothing before the destination changes */
  KIT_CHECK_EQ(2, value_run(target, GUARD, to), to);
  /* nothing after it changes */
  KIT_CHECK_EQ(3, value_run(target + to + length, GUARD, MARGIN), MARGIN);
}

int test_main(void) {
  fill_pattern(source, sizeof source);
  for (size_t power = 64; power <= LONGEST; power *= 2) {
    copy(MARGIN, 0, power);
    copy(MARGIN + 3, 3, power - 1);
    copy(MARGIN + 1, 6, power + 1);
  }
  return KIT_PASS;
}
