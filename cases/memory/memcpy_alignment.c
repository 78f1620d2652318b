/* memcpy at every pair of alignments, for every short length. */
#include "../support/bytes.h"

enum { MARGIN = 16, LONGEST = 48, SIZE = MARGIN + 16 + LONGEST + MARGIN };
static _Alignas(16) u8 source[SIZE], target[SIZE];

int test_main(void) {
  fill_pattern(source, SIZE);
  fill_bytes(target, GUARD, SIZE);
  for (size_t from = 0; from < 16; from++)
    for (size_t to = MARGIN; to < MARGIN + 16; to++)
      for (size_t length = 1; length <= LONGEST; length++) {
        call_memcpy(target + to, source + from, length);
        /* every byte arrives */
        KIT_CHECK_EQ(1, pattern_run(target + to, from, length), length);
        /* nothing before the destination changes */
        KIT_CHECK_EQ(2, value_run(target + to - MARGIN, GUARD, MARGIN), MARGIN);
        /* nothing after it changes */
        KIT_CHECK_EQ(3, value_run(target + to + length, GUARD, MARGIN), MARGIN);
        fill_bytes(target + to, GUARD, length);
      }
  /* the source is only read */
  KIT_CHECK_EQ(4, pattern_run(source, 0, SIZE), SIZE);
  return KIT_PASS;
}
