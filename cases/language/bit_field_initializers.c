/* An initializer passes over unnamed bit-fields, and converts for the others (C11 6.7.9). */
// kit[16bit-int]: skip needs a 32-bit int
#include "../support/iso.h"

struct fields {
  unsigned low : 3;
  unsigned : 2;
  signed int middle : 5;
  unsigned : 0;
  unsigned high : 20;
  _Bool flag : 1;
};

static volatile struct fields fixed = {5, -16, 0xfffff, 2};

int test_main(void) {
  /* in static data */
  KIT_CHECK(1, fixed.low == 5 && fixed.middle == -16 && fixed.high == 0xfffff);
  /* a _Bool is compared with zero, not cut to its width */
  KIT_CHECK_EQ(2, fixed.flag, 1);
  struct fields automatic = {hide(7), hide(15)};
  /* at run time */
  KIT_CHECK(3, automatic.low == 7 && automatic.middle == 15);
  /* the fields that are left out are zero */
  KIT_CHECK(4, automatic.high == 0 && automatic.flag == 0);
  /* an assignment has the value that the field can hold */
  KIT_CHECK_EQ(5, automatic.low = hide(9), 1);
  /* and a narrow unsigned field is promoted to int */
  KIT_CHECK_EQ(6, automatic.low - 2, -1);
  return KIT_PASS;
}
