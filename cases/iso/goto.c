/* goto reaches any label of its function (C11 6.8.6.1). */
#include "../support/iso.h"

static int same_label_elsewhere(void) {
  goto out;
out:
  return 5;
}

int test_main(void) {
  int n = 0;
again:
  if (++n < hide(4)) goto again;
  /* backwards */
  KIT_CHECK_EQ(1, n, 4);
  for (int i = 1; i < 9; i++)
    for (int j = 1; j < 9; j++)
      if (i * j == hide(12)) {
        n = 10 * i + j;
        goto out;
      }
out:
  /* out of two loops, to its own function's label */
  KIT_CHECK(2, n == 26 && same_label_elsewhere() == 5);
  n = 2;
  if (hide(1)) goto middle;
  for (n = 0; n < 4; n++) {
    step(1, 0);
  middle:
    step(2, 0);
  }
  /* into a loop, which then goes on */
  KIT_CHECK_EQ(3, steps(), 212);
  if (hide(1)) goto past;
  int skipped = step(1, 7);
past:
  skipped = 8;
  /* past an initializer, whose object still exists */
  KIT_CHECK(4, skipped == 8 && steps() == 0);
  return KIT_PASS;
}
