/* The compiler's own arithmetic, where the language demands a constant (C11 6.6). */
#include "../support/iso.h"

enum {
  MIXED = (3 + 4) * 5 - 9 / 2 % 3,
  LOGICAL = (2 < 3 && 1) + (0 || 4 != 5) + !5,
  NARROWED = (unsigned char)0x1234,
  FROM_FLOATING = (int)3.9,
  UNSIGNED_ORDER = 0u - 1 > 1,
  WIDE = (1LL << 40) / (1LL << 38),
  GUARDED = 1 ? 7 : 1 / 0
};

static char sized[sizeof(short[3]) / sizeof(short) + MIXED];

int test_main(void) {
  /* arithmetic */
  KIT_CHECK_EQ(1, MIXED, 34);
  /* logical operators give 0 or 1 */
  KIT_CHECK_EQ(2, LOGICAL, 2);
  /* casts convert */
  KIT_CHECK(3, NARROWED == 0x34 && FROM_FLOATING == 3);
  /* unsigned operands stay unsigned */
  KIT_CHECK_EQ(4, UNSIGNED_ORDER, 1);
  /* nothing is cut to an int on the way */
  KIT_CHECK_EQ(5, WIDE, 4);
  /* an arm that is not chosen is not evaluated */
  KIT_CHECK_EQ(6, GUARDED, 7);
  switch (hide(COUNT(sized))) {
  case MIXED + 'd' - 'a': return KIT_PASS;
  }
  /* a case label is computed too */
  return 7;
}
