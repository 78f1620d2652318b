/* A union's initializer is for its first member, unless it names another (C11 6.7.9). */
#include "../support/iso.h"

union number {
  char small;
  double real;
  int pair[2];
};
struct tagged {
  union number value;
  int after;
};

static union number first = {'a'}, named = {.real = 2.5}, partly = {.pair = {6}};
static struct tagged list[] = {{{1}, 2}, {.value.pair[1] = 4, .after = 5}};

int test_main(void) {
  /* the first member */
  KIT_CHECK_EQ(1, first.small, 'a');
  /* a named one, which is larger */
  KIT_CHECK_EQ(2, named.real, 2.5);
  /* the rest of that one is zero */
  KIT_CHECK(3, partly.pair[hide(0)] == 6 && partly.pair[hide(1)] == 0);
  /* a short member is padded out */
  KIT_CHECK(4, list[hide(0)].value.small == 1 && list[0].after == 2);
  /* a designator goes through it */
  KIT_CHECK(5, list[hide(1)].value.pair[1] == 4 && list[1].after == 5);
  union number automatic = {.real = hide(3)};
  /* the value is converted for the named member */
  KIT_CHECK_EQ(6, automatic.real, 3);
  return KIT_PASS;
}
