/* memset converts its int to unsigned char (C17 7.24.6.1), also where it stores whole words. */
#include "../support/bytes.h"

enum { SIZE = 71 };
static _Alignas(16) u8 buffer[SIZE];

static size_t bytes_set(int argument, u8 expected) {
  fill_bytes(buffer, ~expected, SIZE);
  call_memset(buffer, argument, SIZE);
  return value_run(buffer, expected, SIZE);
}

int test_main(void) {
  for (int byte = 0; byte < 256; byte++) {
    /* each of the 256 values is stored */
    KIT_CHECK_EQ(1, bytes_set(byte, byte), SIZE);
    /* bits above the low byte are ignored */
    KIT_CHECK_EQ(2, bytes_set(0x7a5c3100 | byte, byte), SIZE);
    /* so is the sign of a negative value */
    KIT_CHECK_EQ(3, bytes_set(byte - 256, byte), SIZE);
  }
  return KIT_PASS;
}
