/* sizeof looks at the type of its operand, and does not evaluate it (C11 6.5.3.4). */
#include "../support/iso.h"

/* It is never defined, so a call would not link. */
long long undefined(void);

int test_main(void) {
  short table[3][5];
  struct record {
    char name[7];
  } *nothing = hide_pointer(NULL);
  /* a call does not happen */
  KIT_CHECK(1, sizeof step(1, 0) == sizeof(int) && steps() == 0);
  /* the function need not exist */
  KIT_CHECK_EQ(2, sizeof undefined(), sizeof(long long));
  /* a pointer is not followed */
  KIT_CHECK_EQ(3, sizeof nothing->name, 7);
  /* whole arrays */
  KIT_CHECK(4, sizeof table == 15 * sizeof(short) && sizeof *table == 5 * sizeof(short));
  /* a string counts its null character */
  KIT_CHECK_EQ(5, sizeof "four", 5);
  /* a type name ends at its parenthesis */
  KIT_CHECK_EQ(6, sizeof(char) + 1, 2);
  /* an expression does not */
  KIT_CHECK_EQ(7, sizeof(table)[0][0], sizeof(short));
  /* the result is unsigned */
  KIT_CHECK(8, sizeof(char) - 2 > 0);
  return KIT_PASS;
}
