/* Unnamed bit-fields pad everywhere, but add to a struct's alignment only on Arm. */
// kit[avr]: skip states no rule for the ABI of AVR
#include "../support/basics.h"

#if defined __arm__ || defined __aarch64__
enum { ALIGNMENT = 4, ZERO_WIDTH_SIZE = 8 };
#else
enum { ALIGNMENT = 1, ZERO_WIDTH_SIZE = 5 };
#endif

struct zero_width {
  u8 before;
  u32 : 0;
  u8 after;
};

struct padded {
  u8 before;
  u32 : 9;
  u8 after;
};

struct already_aligned {
  u8 before : 8;
  u8 : 0;
  u8 : 0;
  u8 after;
};

int test_main(void) {
  /* a zero width moves the next member to the boundary of the field's type */
  KIT_CHECK_EQ(1, offsetof(struct zero_width, after), 4u);
  /* whether that type also rounds the size depends on the psABI */
  KIT_CHECK_EQ(2, (int)sizeof(struct zero_width), ZERO_WIDTH_SIZE);
  /* at a boundary a zero width adds nothing */
  KIT_CHECK_EQ(3, offsetof(struct already_aligned, after), 1u);
  /* another width takes up its bits */
  KIT_CHECK_EQ(4, offsetof(struct padded, after), 3u);
  /* and follows the same rule for alignment */
  KIT_CHECK_EQ(5, (int)_Alignof(struct padded), ALIGNMENT);
  static struct padded initialized = {1, 2};
  /* an initializer passes over it (C17 6.7.9) */
  KIT_CHECK_EQ(6, OPAQUE(&initialized)->after, 2);
  return KIT_PASS;
}
