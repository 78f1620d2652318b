/* On Linux an enumeration is as large as an int, however few values it has. */
// kit[boards]: cflags -fno-short-enums
// kit[16bit-int]: skip needs a 32-bit int
#include "../support/basics.h"

enum tiny { ZERO, ONE };
enum negative { MINUS_ONE = -1 };
enum __attribute__((packed)) packed { SMALL = 200 };
enum __attribute__((packed)) packed_signed { BELOW = -1, ABOVE = 200 };

struct holder {
  u8 before;
  enum tiny value;
};

int test_main(void) {
  /* the size does not shrink to fit */
  KIT_CHECK(1, sizeof(enum tiny) == 4 && sizeof(enum negative) == 4);
  /* nor does the alignment */
  KIT_CHECK_EQ(2, offsetof(struct holder, value), 4u);
  /* with a negative enumerator the type is signed */
  KIT_CHECK_EQ(3, (s64)OPAQUE((enum negative)MINUS_ONE), -1);
  /* without one it is unsigned int, as GCC and clang define it */
  KIT_CHECK_EQ(4, (s64)(enum tiny)OPAQUE(-1), 0xffffffffLL);
  /* an enumerator itself is an int (C17 6.7.2.2) */
  KIT_CHECK(5, _Generic(ONE, int: 1, default: 0));
  /* a packed enumeration takes the smallest type that holds all of its values */
  KIT_CHECK(6, sizeof(enum packed) == 1 && sizeof(enum packed_signed) == 2);
  return KIT_PASS;
}
