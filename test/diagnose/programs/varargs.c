// kit: cflags -Os
#include "common.h"

FRAME static void gather(int count, ...) {
  __builtin_va_list list;
  __builtin_va_start(list, count);
  while (count--) sink = *__builtin_va_arg(list, int *);
  __builtin_va_end(list);
}
FRAME static void spread(void) { int one = 1; gather(9, &one, &one, &one, &one, &one, &one, &one, &one, nowhere); STAY(); }
int test_main(void) { spread(); return 42; }
