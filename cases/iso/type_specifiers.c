/* The words of a type may come in any order, and some may be left out (C11 6.7.2). */
#include "../support/iso.h"

int test_main(void) {
  long unsigned int long a = 0;
  int short signed b = 0;
  char unsigned c = 0;
  /* the two longs need not be together */
  KIT_CHECK(1, HAS_TYPE(a, unsigned long long));
  /* the sign can come last */
  KIT_CHECK(2, HAS_TYPE(b, short) && HAS_TYPE(c, unsigned char));
  /* int is implied */
  KIT_CHECK(3, HAS_TYPE((signed)0, int) && HAS_TYPE((unsigned)0, unsigned int));
  /* long goes with double too */
  KIT_CHECK_EQ(4, sizeof(double long), sizeof(long double));
  int const static volatile d = 4;
  int typedef alias;
  register alias e = hide(5);
  auto int f = 6;
  /* storage classes and qualifiers mix with them */
  KIT_CHECK_EQ(5, d + e + f, 15);
  /* the sizes ascend */
  KIT_CHECK(6, sizeof(short) <= sizeof(int) && sizeof(long) <= sizeof(long long));
  return KIT_PASS;
}
