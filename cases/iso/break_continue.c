/* break and continue act on the innermost statement that takes them (C11 6.8.6.2, 6.8.6.3). */
#include "../support/iso.h"

int test_main(void) {
  for (int i = 1; i <= hide(3); i++) {
    if (i == 2) continue;
    step(i, 0);
  }
  /* continue goes on with the advance of a for loop */
  KIT_CHECK_EQ(1, steps(), 13);
  int n = 0;
  do {
    if (++n < 5) continue;
  } while (step(1, n < 2));
  /* and with the test of a do loop */
  KIT_CHECK(2, n == 2 && steps() == 11);
  for (int i = 1; i <= hide(3); i++) {
    while (hide(1)) break;
    if (i == 3) break;
    step(i, 0);
  }
  /* after an inner loop, break means the outer one again */
  KIT_CHECK_EQ(3, steps(), 12);
  for (int i = 1; i <= hide(3); i++) {
    switch (i) {
    case 1: break;
    case 2: continue;
    }
    step(i, 0);
  }
  /* a switch takes a break, but lets a continue through */
  KIT_CHECK_EQ(4, steps(), 13);
  return KIT_PASS;
}
