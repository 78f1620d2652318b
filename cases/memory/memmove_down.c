/* memmove to a lower address, at every overlap and alignment. */
#include "../support/bytes.h"

enum { FARTHEST = 24, LONGEST = 40, SIZE = 16 + FARTHEST + LONGEST + 8 };
static _Alignas(16) u8 buffer[SIZE];

int test_main(void) {
  for (size_t to = 8; to < 16; to++)
    for (size_t from = to + 1; from <= to + FARTHEST; from++)
      for (size_t length = 1; length <= LONGEST; length++) {
        size_t end = to + length;
        fill_pattern(buffer, SIZE);
        call_memmove(buffer + to, buffer + from, length);
        /* the destination holds what the source held before the call */
        KIT_CHECK_EQ(1, pattern_run(buffer + to, from, length), length);
        /* nothing before the destination changes */
        KIT_CHECK_EQ(2, pattern_run(buffer, 0, to), to);
        /* nothing after it changes, the rest of the source included */
        KIT_CHECK_EQ(3, pattern_run(buffer + end, end, SIZE - end), SIZE - end);
      }
  return KIT_PASS;
}
