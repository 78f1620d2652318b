/* The order of the clauses of a for statement, and the scope of the first (C11 6.8.5.3). */
#include "../support/iso.h"

int test_main(void) {
  int i = 0;
  for (step(1, 0); step(2, i < 2); step(4, i++)) step(3, 0);
  /* start, then test, body and advance */
  KIT_CHECK_EQ(1, steps(), 12342342);
  for (step(1, 0); step(2, 0); step(4, 0)) step(3, 0);
  /* the test comes before the first round */
  KIT_CHECK_EQ(2, steps(), 12);
  for (;;)
    if (++i == hide(7)) break;
  /* a missing test is true */
  KIT_CHECK_EQ(3, i, 7);
  int sum = 0;
  for (int i = 0, limit = hide(4); i < limit; i++) sum += i;
  /* a declaration hides an outer name only for the loop */
  KIT_CHECK(4, sum == 6 && i == 7);
  for (int n = 0; n < hide(3); n++) {
    int n = 50;
    sum += n;
  }
  /* the body is a scope of its own, which the advance does not see */
  KIT_CHECK_EQ(5, sum, 156);
  return KIT_PASS;
}
