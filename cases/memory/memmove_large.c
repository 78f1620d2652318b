/* Long moves that overlap wholly, by all but a byte, by a block, by one byte and not at all. */
// kit[avr]: skip needs more memory than the chip has
#include "../support/bytes.h"

enum { LENGTH = 4099, LOW = 64, SIZE = 2 * LENGTH + 2 * LOW };
static _Alignas(64) u8 buffer[SIZE];
static const size_t distances[] = {0, 1, 8, 31, 32, 63, 64, 255, 256, 4096, LENGTH - 1, LENGTH};

static void move(size_t to, size_t from) {
  fill_pattern(buffer, SIZE);
  call_memmove(buffer + to, buffer + from, LENGTH);
  /* the destination holds what the source held before the call */
  KIT_CHECK_EQ(1, pattern_run(buffer + to, from, LENGTH), LENGTH);
  /* nothing before the destination changes */
  KIT_CHECK_EQ(2, pattern_run(buffer, 0, to), to);
  /* nothing after it changes */
  KIT_CHECK_EQ(3, pattern_run(buffer + to + LENGTH, to + LENGTH, LOW), LOW);
}

int test_main(void) {
  for (int i = 0; i < COUNT(distances); i++) {
    move(LOW, LOW + distances[i]);
    move(LOW + distances[i], LOW);
  }
  return KIT_PASS;
}
