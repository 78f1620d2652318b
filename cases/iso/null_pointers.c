/* Any constant zero is a null pointer, and all null pointers are equal (C11 6.3.2.3). */
#include "../support/iso.h"

static int *left_out[2];
static int (*no_function)(void);

static char *give_zero(void) { return 0; }
static int is_null(double *pointer) { return !pointer; }

int test_main(void) {
  int object, *null = hide_pointer(0), *real = hide_pointer(&object);
  /* each spelling */
  KIT_CHECK(1, null == 0 && 0L == null && null == (void *)0 && null == NULL);
  /* no object is there */
  KIT_CHECK(2, real != 0 && real != null);
  /* static pointers start as null */
  KIT_CHECK(3, left_out[hide(1)] == NULL && no_function == NULL);
  /* a zero is converted as a result and as an argument */
  KIT_CHECK(4, give_zero() == NULL && is_null(0));
  /* a converted null pointer is still null */
  KIT_CHECK(5, (char *)null == give_zero());
  /* a pointer is a condition */
  KIT_CHECK_EQ(6, (null ? 1 : 2) + (real ? 10 : 20), 12);
  return KIT_PASS;
}
