/* A function's result is a struct value of its own (C11 6.8.6.4). */
#include "../support/iso.h"

struct small {
  short x, y;
};
struct large {
  long long first, middle[3], last;
};

static struct small small_of(int x) { return (struct small){x, x + 1}; }
static struct large large_of(int n) { return (struct large){n, {0, 7}, -n}; }
static struct large passed_on(int n) { return large_of(n + 1); }

static struct large swapped(const struct large *from) {
  struct large result = {0};
  result.first = from->last;
  result.last = from->first;
  return result;
}

int test_main(void) {
  /* a member of a result */
  KIT_CHECK_EQ(1, small_of(hide(3)).y, 4);
  /* an array in it lives to the end of the expression */
  KIT_CHECK_EQ(2, large_of(hide(1)).middle[1], 7);
  /* two results at once */
  KIT_CHECK_EQ(3, large_of(hide(5)).first - large_of(hide(3)).last, 8);
  /* a result that is returned again */
  KIT_CHECK_EQ(4, passed_on(hide(1)).last, -2);
  struct large value = large_of(hide(9));
  value = swapped(hide_pointer(&value));
  /* it is not built in the object that it replaces */
  KIT_CHECK(5, value.first == -9 && value.last == 9);
  return KIT_PASS;
}
