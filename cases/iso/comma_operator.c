/* A comma finishes its left operand, and then has the value of its right one (C11 6.5.17). */
#include "../support/iso.h"

static int second_of(int first, int second) { return (void)first, second; }

int test_main(void) {
  int n = hide(1);
  /* each side effect is complete before the next operand */
  KIT_CHECK_EQ(1, (n++, n++, n * 10), 30);
  /* from left to right */
  KIT_CHECK(2, (step(1, 7), step(2, 8), step(3, 9)) == 9 && steps() == 123);
  /* the type is that of the right operand */
  KIT_CHECK_EQ(3, (step(1, 0), hide_d(0.5)), 0.5);
  /* in parentheses it is one argument */
  KIT_CHECK_EQ(4, second_of((n = 4, n + 1), 6), 6);
  int low, high, rounds = 0;
  for (low = 0, high = hide(9); low < high; low++, high -= 2) rounds++;
  /* both counters of a loop move */
  KIT_CHECK(5, rounds == 3 && low == 3 && high == 3);
  n = 1, n += 2;
  /* it binds less tightly than an assignment */
  KIT_CHECK_EQ(6, n, 3);
  return KIT_PASS;
}
