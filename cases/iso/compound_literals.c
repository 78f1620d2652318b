/* A compound literal is an unnamed object, which lives as long as its block (C11 6.5.2.5). */
#include "../support/iso.h"

struct point {
  int x, y;
};

static int *at_file_scope = (int[]){4, 5, 6};

static int area(struct point corner) { return corner.x * corner.y; }

int test_main(void) {
  /* as an argument */
  KIT_CHECK_EQ(1, area((struct point){hide(3), 4}), 12);
  /* what it leaves out is zero */
  KIT_CHECK_EQ(2, ((struct point){.y = hide(2)}).x, 0);
  /* its initializer gives an array its length */
  KIT_CHECK_EQ(3, sizeof((char[]){1, 2, 3}), 3);
  at_file_scope[1]++;
  /* outside a function it is static, and can be changed */
  KIT_CHECK_EQ(4, at_file_scope[hide(1)], 6);
  int *first = &(int){1}, *second = &(int){1};
  *first = hide(8);
  /* equal literals are distinct objects */
  KIT_CHECK_EQ(5, *second, 1);
  for (int round = 0; round < hide(3); round++) {
    int *cells = (int[2]){round};
    /* it is initialized each time that it is reached */
    KIT_CHECK(6, cells[0] == round && cells[1] == 0);
    cells[1] = 99;
  }
  return KIT_PASS;
}
