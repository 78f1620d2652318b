/* A va_list can be copied, started again and handed on (C11 7.16.1). */
#include "../support/iso.h"
#include <stdarg.h>

static int next_two(va_list list) {
  int first = va_arg(list, int);
  return first * 10 + va_arg(list, int);
}

static int next_through_pointer(va_list *list) { return va_arg(*list, int); }

static void read_1_2_3(int named, double also_named, ...) {
  va_list list, copy;
  va_start(list, also_named);
  /* it starts after the named */
  KIT_CHECK(1, va_arg(list, int) == 1 && named == 8 && also_named == 9);
  va_copy(copy, list);
  /* a copy starts where the original stands */
  KIT_CHECK_EQ(2, next_two(copy), 23);
  va_end(copy);
  /* and does not move it */
  KIT_CHECK_EQ(3, next_through_pointer(&list), 2);
  /* a callee moves it through a pointer */
  KIT_CHECK_EQ(4, va_arg(list, int), 3);
  va_end(list);
  va_start(list, also_named);
  /* va_start goes back to the first */
  KIT_CHECK_EQ(5, next_two(list), 12);
  va_end(list);
}

int test_main(void) {
  read_1_2_3(hide(8), 9, 1, hide(2), 3);
  return KIT_PASS;
}
