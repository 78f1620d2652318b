/* Long fills. Zero has a path of its own in many libraries, which clears whole cache lines. */
// kit[avr]: skip needs more memory than the chip has
#include "../support/bytes.h"

enum { MARGIN = 256, LONGEST = 1 << 16 };
static _Alignas(256) u8 buffer[LONGEST + 3 * MARGIN];

static void fill(size_t start, u8 value, size_t length) {
  fill_bytes(buffer, GUARD, start + length + MARGIN);
  call_memset(buffer + start, value, length);
  /* every byte is set */
  KIT_CHECK_EQ(1, value_run(buffer + start, value, length), length);
  /* the start of the first cache line does not change */
  KIT_CHECK_EQ(2, value_run(buffer, GUARD, start), start);
  /* nor does the end of the last */
  KIT_CHECK_EQ(3, value_run(buffer + start + length, GUARD, MARGIN), MARGIN);
}

int test_main(void) {
  for (size_t power = 256; power <= LONGEST; power *= 2) {
    fill(MARGIN, 0, power - 1);
    fill(MARGIN + 9, 0, power);
    fill(MARGIN + 1, 0x80, power + 1);
  }
  return KIT_PASS;
}
