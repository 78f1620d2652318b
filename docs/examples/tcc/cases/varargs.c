#include <kit/check.h>
#include <stdarg.h>

static long sum(int count, ...) {
  va_list arguments;
  long total = 0;
  va_start(arguments, count);
  while (count-- > 0) total += va_arg(arguments, int);
  va_end(arguments);
  return total;
}

int test_main(void) {
  /* The first arguments come in registers. */
  KIT_CHECK_EQ(1, sum(2, 40, 2), 42);

  /* From the sixth on, they come on the stack. */
  KIT_CHECK_EQ(2, sum(8, 1, 2, 3, 4, 5, 6, 7, 8), 36);

  return KIT_PASS;
}
