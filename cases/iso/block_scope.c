/* A name is visible from the end of its declarator to the end of its block (C11 6.2.1). */
#include "../support/iso.h"

int level = 1;

static int from_parameter(int level) { return level; }

int test_main(void) {
  /* the outer name is visible until the inner is declared */
  KIT_CHECK_EQ(1, level, 1);
  int level = hide(2);
  {
    int before = level, level = 3, after = level;
    /* within one declaration too */
    KIT_CHECK(2, before == 2 && after == 3);
    {
      extern int level;
      /* extern reaches past the automatic ones */
      KIT_CHECK_EQ(3, level, 1);
    }
  }
  /* a hidden object keeps its value */
  KIT_CHECK(4, level == 2 && from_parameter(4) == 4);
  {
    char level = sizeof level;
    void *self = &self;
    /* an initializer sees the name that it initializes */
    KIT_CHECK(5, level == 1 && self == &self);
  }
  {
    int step = 6;
    /* an object can hide a function */
    KIT_CHECK_EQ(6, step, 6);
  }
  return KIT_PASS;
}
