/* A struct is a value, which operators copy whole (C11 6.5.16.1). */
#include "../support/iso.h"

struct record {
  char name[5];
  int number;
  double real;
};

int test_main(void) {
  struct record a = {"abcd", hide(1), 0.5}, b = a, c, d;
  a.name[0] = 'x', a.number = 2;
  /* a copy has its own array */
  KIT_CHECK(1, b.name[0] == 'a' && b.number == 1 && b.real == 0.5);
  d = c = a;
  /* an assignment has a value */
  KIT_CHECK(2, d.name[0] == 'x' && d.real == 0.5 && c.number == 2);
  c = hide(0) ? a : b;
  /* a conditional chooses a whole struct */
  KIT_CHECK_EQ(3, c.number, 1);
  /* a member can be taken from any of these */
  KIT_CHECK_EQ(4, (step(1, 0), a).number + (d = b).number, 3);
  struct record *same = hide_pointer(&a);
  a = *same;
  /* an object can be assigned to itself */
  KIT_CHECK_STR(5, a.name, "xbcd");
  struct {
    char bytes[3];
  } odd[3] = {{{1, 2, 3}}, {{4, 5, 6}}, {{7, 8, 9}}};
  odd[hide(1)] = odd[0];
  /* the copy is not rounded up to a word */
  KIT_CHECK(6, odd[1].bytes[2] == 3 && odd[2].bytes[0] == 7);
  return KIT_PASS;
}
