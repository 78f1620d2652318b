/* A va_list is copied, restarted and handed to another translation unit (C17 7.16). */
// kit: sources va_list_handover.peer.c
#include "../support/basics.h"
#include <stdarg.h>

long long digits_of(int count, va_list list);
void drop_pair(va_list *list);

#if defined __aarch64__ || defined __s390x__
#define VA_LIST_SIZE 32u
#elif defined __powerpc__ && !defined __powerpc64__
#define VA_LIST_SIZE 12u
#elif defined __x86_64__
#define VA_LIST_SIZE 24u
#else
#define VA_LIST_SIZE sizeof(void *)
#endif

static void nine_pairs(int count, ...) {
  va_list list, copy;
  va_start(list, count);
  drop_pair(&list);
  va_copy(copy, list);
  /* a list that was passed by address has moved on */
  KIT_CHECK_EQ(1, digits_of(count - 1, list), 2837465564738291);
  va_end(list);
  drop_pair(&copy);
  /* a copy keeps its own position */
  KIT_CHECK_EQ(2, digits_of(count - 2, copy), 37465564738291);
  va_end(copy);
  va_start(list, count);
  /* a second va_start begins again, after calls have overwritten the registers */
  KIT_CHECK_EQ(3, digits_of(count, list), 192837465564738291);
  va_end(list);
}

int test_main(void) {
  nine_pairs(9, 1, 9., 2, 8., 3, 7., 4, 6., 5, 5., 6, 4., 7, 3., 8, 2., 9, 1.);
  /* the type has the size that the psABI gives it, so a library can take one */
  KIT_CHECK_EQ(4, sizeof(va_list), VA_LIST_SIZE);
  return KIT_PASS;
}
