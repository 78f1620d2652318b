/* The longest token wins, a comment is a space, and a backslash joins lines (C11 5.1.1.2, 6.4). */
#include "../support/iso.h"

int test_main(void) {
  int a = hide(5), b = hide(2), *pointer = &b;
  int sum = a+++b;
  /* three plus signs are ++ and then + */
  KIT_CHECK(1, sum == 7 && a == 6 && b == 2);
  /* a comment keeps two tokens apart */
  KIT_CHECK_EQ(2, a-/**/-b, 8);
  /* so does a space */
  KIT_CHECK_EQ(3, a/ *pointer, 3);
  int after = 1 /*/ + 10 */ + 100 /* // */ + 1000;
  /* a comment ends only at its own closing mark */
  KIT_CHECK_EQ(4, after, 1101);
  int spl\
iced = 1\
2;
  /* a line can be joined inside a name or a number */
  KIT_CHECK_EQ(5, spliced, 12);
  const char *text = "one \
line";
  /* or inside a string */
  KIT_CHECK_STR(6, text, "one line");
  int integer = 1, if_ = 2, _do2 = 3;
  /* a name may start with a keyword */
  KIT_CHECK_EQ(7, integer + if_ + _do2, 6);
  return KIT_PASS;
}
