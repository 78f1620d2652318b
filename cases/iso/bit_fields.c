/* A bit-field holds just its own bits (C11 6.7.2.1). */
// kit[16bit-int]: skip needs a 32-bit int
#include "../support/iso.h"

struct fields {
  unsigned low : 3;
  signed int middle : 5;
  unsigned high : 20;
  unsigned apart : 1;
};

static struct fields initialized = {5, -16, 0xfffff, 1};

int test_main(void) {
  struct fields *fields = hide_pointer(&initialized);
  /* a static initializer packs the fields */
  KIT_CHECK(1, fields->low == 5 && fields->high == 0xfffff && fields->apart == 1);
  /* a signed field is extended by its sign */
  KIT_CHECK_EQ(2, fields->middle, -16);
  fields->low = hide(0x1a);
  /* a store wraps, and spills nothing */
  KIT_CHECK(3, fields->low == 2 && fields->middle == -16);
  fields->middle = hide(-1), fields->high = 0;
  /* nor does a negative one */
  KIT_CHECK(4, fields->low == 2 && fields->middle == -1 && fields->high == 0);
  fields->low += 7, fields->high--;
  /* arithmetic wraps at the field's width */
  KIT_CHECK(5, fields->low == 1 && fields->high == 0xfffff);
  return KIT_PASS;
}
