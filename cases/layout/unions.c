/* Unions, named and anonymous. */
// kit[avr]: skip states no rule for the ABI of AVR
#include "../support/basics.h"

union rounded {
  u8 bytes[5];
  u32 word;
};

struct tagged {
  u8 tag;
  union {
    struct {
      u16 first, second;
    };
    u32 both;
  };
  u8 last;
};

int test_main(void) {
  /* the largest member is rounded up to the strictest alignment, which is another member's */
  KIT_CHECK(1, sizeof(union rounded) == 8 && _Alignof(union rounded) == 4);
  /* an anonymous union is placed like a named one */
  KIT_CHECK(2, offsetof(struct tagged, both) == 4 && offsetof(struct tagged, last) == 8);
  /* the members of an anonymous struct in it do not overlap each other */
  KIT_CHECK(3, offsetof(struct tagged, first) == 4 && offsetof(struct tagged, second) == 6);

  static union {
    u8 narrow;
    u32 wide;
  } initialized[2] = {{0x81}, {.wide = 0x01020304}};
  const volatile u8 *bytes = (u8 *)initialized;
  /* a narrow member starts at the first byte in either byte order */
  KIT_CHECK_EQ(4, bytes[0], 0x81);
  /* and its initializer is padded, so that the next element lies where it should */
  KIT_CHECK_EQ(5, bytes[4], IS_BIG_ENDIAN ? 1 : 4);
  return KIT_PASS;
}
