/* memmove to a higher address, where a plain forward copy would destroy its own source. */
#include "../support/bytes.h"

enum { FARTHEST = 24, LONGEST = 40, SIZE = 8 + FARTHEST + LONGEST + 8 };
static _Alignas(16) u8 buffer[SIZE];

int test_main(void) {
  for (size_t from = 0; from < 8; from++)
    for (size_t to = from + 1; to <= from + FARTHEST; to++)
      for (size_t length = 1; length <= LONGEST; length++) {
        fill_pattern(buffer, SIZE);
        call_memmove(buffer + to, buffer + from, length);
        /* the destination holds what the source held before the call */
        KIT_CHECK_EQ(1, pattern_run(buffer + to, from, length), length);
        /* nothing before the destination changes, the rest of the source included */
        KIT_CHECK_EQ(2, pattern_run(buffer, 0, to), to);
        /* nothing after it changes */
        KIT_CHECK_EQ(3, pattern_run(buffer + to + length, to + length, 8), 8);
      }
  return KIT_PASS;
}
