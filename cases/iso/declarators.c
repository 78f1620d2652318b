/* A declarator is read from its name outwards (C11 6.7.6). */
#include "../support/iso.h"

static int grid[2][3] = {{1, 2, 3}, {4, 5, 6}};

static int negate(int n) { return -n; }
static int (*row(int index))[3] { return &grid[index]; }
static int (*chooser(int wanted))(int) { return wanted ? negate : hide; }

int test_main(void) {
  char *pointers[5], (*to_array)[5] = NULL;
  /* [] binds before * */
  KIT_CHECK(1, sizeof pointers == 5 * sizeof(char *) && sizeof *to_array == 5);
  char *pointer = NULL, plain = 0;
  /* a star belongs to one name */
  KIT_CHECK(2, sizeof pointer == sizeof(char *) && sizeof plain == 1);
  /* a function that returns a pointer to an array */
  KIT_CHECK_EQ(3, (*row(hide(1)))[2], 6);
  /* a function that returns a pointer to a function */
  KIT_CHECK_EQ(4, chooser(hide(1))(7), -7);
  int (*(*choosers[1])(int))(int) = {chooser};
  /* an array of pointers to those */
  KIT_CHECK_EQ(5, choosers[0](0)(7), 7);
  int((parenthesized)) = 8;
  /* parentheses alone change nothing */
  KIT_CHECK_EQ(6, parenthesized, 8);
  /* a type name is a declarator with no name */
  KIT_CHECK_EQ(7, sizeof(char (*[3])[7]), 3 * sizeof to_array);
  return KIT_PASS;
}
