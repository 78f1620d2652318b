#include <stdarg.h>

/* Reads `count` pairs of an int and a double, as decimal digits. */
long long digits_of(int count, va_list list) {
  long long number = 0;
  while (count-- > 0) {
    number = number * 10 + va_arg(list, int);
    number = number * 10 + (int)va_arg(list, double);
  }
  return number;
}

void drop_pair(va_list *list) {
  (void)va_arg(*list, int);
  (void)va_arg(*list, double);
}
