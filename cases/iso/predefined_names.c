/* __func__, __LINE__ and the other names that the compiler defines (C11 6.4.2.2, 6.10.8). */
#include "../support/iso.h"

#define HERE __LINE__

static const char *own_name(void) { return __func__; }

int test_main(void) {
  /* each function has its name */
  KIT_CHECK_STR(1, own_name(), "own_name");
  /* as an array */
  KIT_CHECK_EQ(2, sizeof __func__, sizeof "test_main");
  int first = __LINE__;
  /* A comment
     of two lines. */
  int second = HERE;
  /* lines are counted through comments, and where a macro is used */
  KIT_CHECK_EQ(3, second - first, 3);
  /* the other macros */
  KIT_CHECK(4, __STDC__ == 1 && sizeof __DATE__ == 12 && sizeof __TIME__ == 9);
  return KIT_PASS;
}
