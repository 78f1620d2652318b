/* Several declarations make one object or function, of their combined type (C11 6.2.7, 6.9.2). */
#include "../support/iso.h"

int tentative;
extern int tentative;

extern int defined_later;
static int *points_ahead = &defined_later;
int defined_later = 6;

extern short completed[];
short completed[4] = {1, 2, 3, 4};

static int internal(int);
static int call_ahead(void) { return internal(2); }
extern int internal(int n) { return n + 1; }

int test_main(void) {
  /* a tentative definition gives an object that is zero */
  KIT_CHECK_EQ(1, tentative++, 0);
  /* and it can be changed */
  KIT_CHECK_EQ(2, *(int *)hide_pointer(&tentative), 1);
  /* an object can be used before its definition */
  KIT_CHECK_EQ(3, *points_ahead, 6);
  /* a later declaration gives the length */
  KIT_CHECK(4, COUNT(completed) == 4 && completed[hide(3)] == 4);
  /* extern takes over the linkage of an earlier static */
  KIT_CHECK_EQ(5, call_ahead(), 3);
  int declared_in_block(int);
  /* a function declared in a block is the outer one */
  KIT_CHECK_EQ(6, declared_in_block(hide(4)), 16);
  return KIT_PASS;
}

int declared_in_block(int n) { return n * n; }
