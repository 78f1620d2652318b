/* The first pair that differs, read as unsigned char, gives memcmp its sign (C17 7.24.4). */
#include "../support/bytes.h"

enum { SIZE = 32 };
static _Alignas(16) u8 low[SIZE], high[SIZE];
static const u8 rising[] = {0x00, 0x01, 0x7f, 0x80, 0x81, 0xff};

int test_main(void) {
  for (int at = 0; at < SIZE; at++) {
    fill_pattern(low, SIZE);
    fill_pattern(high, SIZE);
    for (int i = 0; i < COUNT(rising); i++)
      for (int j = i + 1; j < COUNT(rising); j++) {
        low[at] = rising[i];
        high[at] = rising[j];
        /* bytes are unsigned: 0x7f is less than 0x80 */
        KIT_CHECK_LT(1, call_memcmp(low, high, SIZE), 0);
        /* the same with the operands swapped */
        KIT_CHECK_GT(2, call_memcmp(high, low, SIZE), 0);
      }
    low[at] = 1;
    high[at] = 2;
    fill_bytes(low + at + 1, 0xff, SIZE - at - 1);
    fill_bytes(high + at + 1, 0x00, SIZE - at - 1);
    /* later bytes, which weigh more in a little-endian word, do not outvote the first */
    KIT_CHECK_LT(3, call_memcmp(low, high, SIZE), 0);
  }
  return KIT_PASS;
}
