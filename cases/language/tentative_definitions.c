/* Tentative definitions of one name end as one object (C11 6.9.2). */
#include "../support/iso.h"

int twice;
int twice;

static int initialized_later;
static int read_early(void) { return initialized_later; }
static int initialized_later = 7;

int completed[];
int completed[3];

int test_main(void) {
  *(int *)hide_pointer(&twice) += 2;
  /* two of them give one object, which starts at zero */
  KIT_CHECK_EQ(1, twice, 2);
  /* a later definition gives the value */
  KIT_CHECK_EQ(2, read_early(), 7);
  /* a later declaration gives the length */
  KIT_CHECK(3, COUNT(completed) == 3 && completed[hide(2)] == 0);
  return KIT_PASS;
}
