/* A typedef name is a type or an object, according to the scope (C11 6.7.8). */
#include "../support/iso.h"

typedef short number;
typedef short number;
typedef number triple[3], *pointer;
typedef int unary(int);

static unary doubled;
static int doubled(int n) { return 2 * n; }

int test_main(void) {
  triple rows[2] = {{1, 2, 3}, {4, 5, 6}};
  /* an array of a named array */
  KIT_CHECK(1, sizeof rows == 6 * sizeof(short) && rows[1][hide(0)] == 4);
  pointer a = rows[0], b = rows[1];
  /* every declarator gets the whole type */
  KIT_CHECK_EQ(2, *a + *b, 5);
  const pointer fixed = a;
  *fixed = 9;
  /* const applies to the pointer, not to what it points to */
  KIT_CHECK_EQ(3, rows[0][0], 9);
  unary *function = doubled;
  /* a function type declares functions and pointers */
  KIT_CHECK_EQ(4, function(hide(4)), 8);
  {
    int number = hide(6), factor = 7;
    /* once it is hidden, this is a product and not a cast */
    KIT_CHECK_EQ(5, (number) * factor, 42);
  }
  /* afterwards it is a cast again */
  KIT_CHECK_EQ(6, (number) - hide(1), -1);
  return KIT_PASS;
}
