/* A designator moves the place of the next initializer (C11 6.7.9). */
#include "../support/iso.h"

struct point {
  int x, y, z;
};
struct path {
  struct point points[3];
  int length;
};

static int sparse[] = {[5] = 50, 60, [1] = 10, 20};
static struct point backwards = {.z = 3, .x = 1};
static struct path path = {.length = 2, .points[1].y = 5};
static char grid[2][3] = {[1][1] = 4, [0] = {[2] = 7}};

int test_main(void) {
  /* the highest index gives the length */
  KIT_CHECK_EQ(1, COUNT(sparse), 7);
  /* the next value goes in the next place */
  KIT_CHECK(2, sparse[hide(6)] == 60 && sparse[hide(2)] == 20);
  /* the gaps are zero */
  KIT_CHECK(3, sparse[hide(0)] == 0 && sparse[hide(4)] == 0);
  /* members in any order */
  KIT_CHECK(4, backwards.x == 1 && backwards.y == 0 && backwards.z == 3);
  /* chains */
  KIT_CHECK(5, path.points[hide(1)].y == 5 && path.points[2].y == 0 && path.length == 2);
  /* inner braces start a new count */
  KIT_CHECK(6, grid[1][hide(1)] == 4 && grid[0][hide(2)] == 7);
  struct point automatic = {.y = hide(8), hide(9)};
  /* values from run time */
  KIT_CHECK(7, automatic.x == 0 && automatic.y == 8 && automatic.z == 9);
  return KIT_PASS;
}
