#include "long_double.h"
#include <stdarg.h>

long double kept[6];

long double keep_named(int gap, long double a, double real, long double b, long double c,
                       long double d, long double e, int other_gap, long double f) {
  kept[0] = a, kept[1] = b, kept[2] = c, kept[3] = d, kept[4] = e, kept[5] = f;
  return gap == 1 && real == 2 && other_gap == 3 ? f : a;
}

long double keep_variadic(int count, ...) {
  va_list list;
  va_start(list, count);
  for (int i = 0; i < count; i++) {
    kept[i] = va_arg(list, long double);
    (void)va_arg(list, int);
  }
  va_end(list);
  return kept[count - 1];
}

struct boxed keep_boxed(int gap, struct boxed box) {
  kept[gap] = box.value;
  return box;
}
