/* Functions as values (C11 6.3.2.1, 6.5.2.2). */
#include "../support/iso.h"

static int add(int a, int b) { return a + b; }
static int subtract(int a, int b) { return a - b; }
static double halve(double x) { return x / 2; }

static int (*volatile table[])(int, int) = {add, &subtract};

static int apply(int operation(int, int), int a) { return operation(a, 3); }

int test_main(void) {
  /* a name and its address are the same pointer */
  KIT_CHECK(1, table[0] == &add && table[1] == subtract);
  /* and other functions have others */
  KIT_CHECK(2, table[0] != table[1]);
  /* a call takes any number of stars */
  KIT_CHECK(3, table[1](9, 4) == 5 && (***table[1])(9, 4) == 5);
  /* a parameter of function type is a pointer */
  KIT_CHECK_EQ(4, apply(table[hide(1)], 10), 7);
  /* the callee can be any expression */
  KIT_CHECK_EQ(5, (hide(0) ? add : subtract)(1, 2), -1);
  void (*volatile generic)(void) = (void (*)(void))halve;
  /* a pointer comes back from another function type */
  KIT_CHECK_EQ(6, ((double (*)(double))generic)(5), 2.5);
  /* the callee survives a call in its arguments */
  KIT_CHECK_EQ(7, table[step(1, 0)](table[1](5, 1), 2), 6);
  return KIT_PASS;
}
