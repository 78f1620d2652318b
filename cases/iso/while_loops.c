/* while tests before its body, and do after it (C11 6.8.5.1, 6.8.5.2). */
#include "../support/iso.h"

int test_main(void) {
  while (step(1, 0)) step(2, 0);
  /* a while loop can run no round */
  KIT_CHECK_EQ(1, steps(), 1);
  do step(2, 0);
  while (step(1, 0));
  /* a do loop runs at least one */
  KIT_CHECK_EQ(2, steps(), 21);
  int left = hide(3), rounds = 0;
  while (left--) rounds++;
  /* the last test has its side effect too */
  KIT_CHECK(3, rounds == 3 && left == -1);
  const char *text = "seven..", *end = text;
  while (*end++) {}
  /* the test can do all the work */
  KIT_CHECK_EQ(4, end - text, 8);
  unsigned n = hide_u(27);
  for (rounds = 0; n != 1; rounds++) n = n % 2 ? 3 * n + 1 : n / 2;
  /* a loop whose length only running it tells */
  KIT_CHECK_EQ(5, rounds, 111);
  return KIT_PASS;
}
