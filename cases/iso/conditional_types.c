/* The two arms of a conditional take one type (C11 6.5.15). */
#include "../support/iso.h"

int test_main(void) {
  int yes = hide(1), no = hide(0), number = 5;
  /* an int becomes a double even when the double is not chosen */
  KIT_CHECK_EQ(1, (yes ? 1 : 2.0) / 2, 0.5);
  /* the narrower arm is extended by its sign */
  KIT_CHECK_EQ(2, yes ? hide(-1) : 0LL, -1);
  /* or by zeros */
  KIT_CHECK_EQ(3, no ? 0LL : hide_u(UINT_MAX), UINT_MAX);
  int *pointer = yes ? &number : 0;
  /* a null pointer constant becomes a pointer */
  KIT_CHECK(4, *pointer == 5 && (no ? &number : 0) == NULL);
  /* arrays of different lengths become pointers */
  KIT_CHECK_EQ(5, *(no ? "abc" : "z"), 'z');
  yes ? (void)step(1, 0) : (void)step(2, 0);
  /* both arms may be void */
  KIT_CHECK_EQ(6, steps(), 1);
  *(no ? &yes : &number) = 9;
  /* the chosen pointer can be stored through */
  KIT_CHECK(7, number == 9 && yes == 1);
  return KIT_PASS;
}
