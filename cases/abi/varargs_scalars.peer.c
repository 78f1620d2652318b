#include "../support/floats.h"
#include <stdarg.h>

/* Stores the bits of each argument. `types` has a letter for each: int, wide, double or pointer. */
void collect(u64 *to, const char *types, ...) {
  va_list list;
  va_start(list, types);
  for (; *types; types++) {
    if (*types == 'i') *to++ = va_arg(list, int);
    if (*types == 'w') *to++ = va_arg(list, u64);
    if (*types == 'd') *to++ = double_bits(va_arg(list, double));
    if (*types == 'p') *to++ = (uword)va_arg(list, void *);
  }
  va_end(list);
}

/* The named arguments leave few registers or none, and a gap on the stack. */
double after_named(int a, int b, int c, int d, int e, int f, int g, int h, double x, int last,
                   ...) {
  va_list list;
  va_start(list, last);
  double real = va_arg(list, double);
  int whole = va_arg(list, int);
  va_end(list);
  return (a + b + c + d + e + f + g + h + last) * 1000 + x * 100 + real * 10 + whole;
}
