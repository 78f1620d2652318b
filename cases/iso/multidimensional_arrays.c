/* An array of arrays lies in memory row after row (C11 6.5.2.1). */
#include "../support/iso.h"

static short cube[2][3][5];

static int sum_of_column(int rows, short (*plane)[5], int column) {
  int sum = 0;
  while (rows--) sum += plane[rows][column];
  return sum;
}

int test_main(void) {
  for (int i = 0; i < hide(2); i++)
    for (int j = 0; j < 3; j++)
      for (int k = 0; k < 5; k++) cube[i][j][k] = 100 * i + 10 * j + k;
  /* each element is an object of its own */
  KIT_CHECK_EQ(1, cube[hide(1)][hide(2)][hide(3)], 123);
  /* subscripts are additions */
  KIT_CHECK_EQ(2, *(*(*(cube + 1) + 1) + hide(4)), 114);
  /* the last one varies fastest */
  KIT_CHECK_EQ(3, (char *)&cube[1][2][3] - (char *)cube, 28 * sizeof(short));
  /* a plane is passed as a pointer to its first row */
  KIT_CHECK_EQ(4, sum_of_column(3, cube[1], 2), 336);
  short *rows[2] = {cube[1][0], cube[0][2]};
  /* an array of pointers takes the same subscripts, but loads */
  KIT_CHECK_EQ(5, rows[hide(1)][1], 21);
  return KIT_PASS;
}
