/* memcmp looks at exactly the bytes that it is given. */
#include "../support/bytes.h"

enum { SIZE = 300 };
static _Alignas(16) u8 left[SIZE], right[SIZE];

int test_main(void) {
  for (size_t start = 0; start < 8; start++)
    for (size_t length = 1; start + length < SIZE; length += length < 40 ? 1 : 27) {
      fill_bytes(left, 0x11, SIZE);
      fill_bytes(right, 0x22, SIZE);
      fill_bytes(left + start, 0, length);
      fill_bytes(right + start, 0, length);
      /* differences just outside the range do not count */
      KIT_CHECK_EQ(1, call_memcmp(left + start, right + start, length), 0);
      /* null bytes do not end the comparison */
      KIT_CHECK_LT(2, call_memcmp(left + start, right + start, length + 1), 0);
    }
  return KIT_PASS;
}
