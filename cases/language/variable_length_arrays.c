/* The length of an array can be computed, once, where it is declared (C11 6.7.6.2). */
// kit[avr]: skip needs more memory than the chip has
#include "../support/iso.h"

static int corner(int rows, int columns, int grid[rows][columns]) {
  return grid[rows - 1][columns - 1];
}

int test_main(void) {
  int n = hide(3);
  int grid[n][step(1, 5)];
  typedef char row[n];
  n = 100;
  /* the size is fixed at the declaration */
  KIT_CHECK(1, sizeof grid == 15 * sizeof(int) && steps() == 1);
  /* that of a typedef too */
  KIT_CHECK_EQ(2, sizeof(row), 3);
  grid[2][4] = 7;
  /* a parameter's rows have the length that another gives */
  KIT_CHECK_EQ(3, corner(3, 5, grid), 7);
  int(*cursor)[hide(5)] = grid;
  /* a pointer steps over a row */
  KIT_CHECK_EQ(4, (char *)(cursor + 2) - (char *)grid, 10 * sizeof(int));
  /* Together these would be larger than the stack. */
  int rounds = 0;
  for (; rounds < 2000; rounds++) {
    char scratch[hide(16000)];
    *(char *)hide_pointer(scratch) = 1;
    if (rounds % 2) continue;
  }
  /* an array is freed at the end of its block, and leaves older ones */
  KIT_CHECK_EQ(5, grid[2][4], 7);
  return KIT_PASS;
}
