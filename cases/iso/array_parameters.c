/* A parameter that is declared as an array is a pointer (C11 6.7.6.3). */
#include "../support/iso.h"

static void fill(int cells[3], int value) { cells[0] = cells[1] = cells[2] = value; }
static int second(int cells[]) { return *++cells; }
static int last_of_three(const int cells[static 3]) { return cells[2]; }
static int corner(int rows[][2]) { return rows[1][1]; }
static int is_pointer(int cells[4]) { return HAS_TYPE(&cells, int **); }

int test_main(void) {
  int cells[4] = {1, 2, 3, 4}, rows[2][2] = {{5, 6}, {7, hide(8)}};
  /* the parameter can be changed */
  KIT_CHECK_EQ(1, second(cells), 2);
  /* any pointer can be passed */
  KIT_CHECK_EQ(2, last_of_three(cells + hide(1)), 4);
  fill(cells, hide(9));
  /* the callee stores in the caller's array */
  KIT_CHECK(3, cells[2] == 9 && cells[3] == 4);
  /* only the outer dimension is dropped */
  KIT_CHECK_EQ(4, corner(rows), 8);
  /* its address is that of a pointer */
  KIT_CHECK(5, is_pointer(cells));
  return KIT_PASS;
}
