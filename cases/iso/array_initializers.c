/* An initializer fills an array in order, gives it a length, and zeroes the rest (C11 6.7.9). */
#include "../support/iso.h"

static int counted[] = {3, 1, 4, 1, 5,};
static short partial[6] = {7, 8};
static char rows[][3] = {{1}, {2, 3}, {4, 5, 6}};
static double reals[3] = {0.5};
static const char *words[] = {"one", 0, "three"};

typedef int open_ended[];
static open_ended shorter = {1}, longer = {1, 2, 3};

int test_main(void) {
  /* a last comma adds no element */
  KIT_CHECK(1, COUNT(counted) == 5 && counted[hide(4)] == 5);
  /* missing elements are zero */
  KIT_CHECK(2, partial[hide(1)] == 8 && partial[hide(5)] == 0);
  /* in each row */
  KIT_CHECK(3, COUNT(rows) == 3 && rows[0][hide(1)] == 0 && rows[1][hide(1)] == 3);
  /* floating ones too */
  KIT_CHECK(4, reals[hide(0)] == 0.5 && reals[hide(2)] == 0);
  /* pointers */
  KIT_CHECK(5, words[hide(1)] == NULL && words[hide(2)][4] == 'e');
  /* the length is the object's, not the type's */
  KIT_CHECK(6, COUNT(shorter) == 1 && COUNT(longer) == 3);
  return KIT_PASS;
}
