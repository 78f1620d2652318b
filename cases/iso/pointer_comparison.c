/* Pointers are ordered within an object, and distinct objects differ (C11 6.5.8, 6.5.9). */
#include "../support/iso.h"

static int shares_its_table(int depth, const int *outer) {
  const int table[3] = {1, 2, 3};
  return depth > 0 ? shares_its_table(depth - 1, table) : hide_pointer((void *)table) == outer;
}

int test_main(void) {
  short cells[4], *first = hide_pointer(cells), *end = hide_pointer(cells + 4);
  /* elements are in order */
  KIT_CHECK(1, first < first + 1 && end > first && end - 1 >= first + 3);
  int count = 0;
  for (short *cursor = first; cursor != end; cursor++) count++;
  /* a pointer may go one past the end */
  KIT_CHECK_EQ(2, count, 4);
  struct {
    char early, late;
  } pair;
  /* members are in order too */
  KIT_CHECK(3, (char *)hide_pointer(&pair.early) < &pair.late);
  /* a struct starts with its first member */
  KIT_CHECK(4, hide_pointer(&pair) == &pair.early);
  /* each call has its own object, even a constant one */
  KIT_CHECK_EQ(5, shares_its_table(hide(1), NULL), 0);
  return KIT_PASS;
}
