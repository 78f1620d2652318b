/* memset at every alignment, for every short length. */
#include "../support/bytes.h"

enum { MARGIN = 32, LONGEST = 136, SIZE = MARGIN + 32 + LONGEST + MARGIN };
static _Alignas(32) u8 buffer[SIZE];

int test_main(void) {
  fill_bytes(buffer, GUARD, SIZE);
  for (size_t start = MARGIN; start < MARGIN + 32; start++)
    for (size_t length = 1; length <= LONGEST; length++) {
      call_memset(buffer + start, 0x31, length);
      /* every byte is set */
      KIT_CHECK_EQ(1, value_run(buffer + start, 0x31, length), length);
      /* nothing before the range changes */
      KIT_CHECK_EQ(2, value_run(buffer + start - MARGIN, GUARD, MARGIN), MARGIN);
      /* nothing after it changes */
      KIT_CHECK_EQ(3, value_run(buffer + start + length, GUARD, MARGIN), MARGIN);
      fill_bytes(buffer + start, GUARD, length);
    }
  return KIT_PASS;
}
