/* memcmp finds a lone difference wherever it lies, at every pair of alignments. */
#include "../support/bytes.h"

enum { LONGEST = 26 };
static _Alignas(8) u8 first[8 + LONGEST], second[8 + LONGEST];

static void compare(u8 *left, u8 *right, size_t length) {
  fill_pattern(left, length);
  fill_pattern(right, length);
  /* the same bytes compare equal */
  KIT_CHECK_EQ(1, call_memcmp(left, right, length), 0);
  for (size_t at = 0; at < length; at++) {
    left[at] = 0x20;
    right[at] = 0x21;
    /* a smaller byte on the left gives a negative result */
    KIT_CHECK_LT(2, call_memcmp(left, right, length), 0);
    /* and on the right a positive one */
    KIT_CHECK_GT(3, call_memcmp(right, left, length), 0);
    left[at] = right[at] = pattern_at(at);
  }
}

int test_main(void) {
  for (int left = 0; left < 8; left++)
    for (int right = 0; right < 8; right++)
      for (size_t length = 1; length <= LONGEST; length++)
        compare(first + left, second + right, length);
  return KIT_PASS;
}
