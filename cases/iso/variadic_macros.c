/* __VA_ARGS__ stands for the remaining arguments, with their commas (C11 6.10.3.1). */
#include "../support/iso.h"

#define SPELLING(...) #__VA_ARGS__
#define FIFTH(a, b, c, d, e, ...) e
#define HOW_MANY(...) FIFTH(__VA_ARGS__, 4, 3, 2, 1, 0)
#define CALL(function, ...) function(__VA_ARGS__)
#define PAIR 7, 2

static int difference(int a, int b) { return a - b; }

int test_main(void) {
  /* they become the arguments of a function */
  KIT_CHECK_EQ(1, CALL(difference, hide(9), 4), 5);
  /* or of another macro */
  KIT_CHECK(2, HOW_MANY(a) == 1 && HOW_MANY(a, (b, c), d) == 3);
  /* a comma from an expansion separates them there */
  KIT_CHECK_EQ(3, HOW_MANY(PAIR), 2);
  /* # takes all of them */
  KIT_CHECK_STR(4, SPELLING(a,b, c), "a,b, c");
  /* they may be empty */
  KIT_CHECK_STR(5, SPELLING(), "");
  int cells[] = {CALL(, 5), PAIR};
  /* and so may the named argument */
  KIT_CHECK(6, COUNT(cells) == 3 && cells[hide(0)] == 5);
  return KIT_PASS;
}
