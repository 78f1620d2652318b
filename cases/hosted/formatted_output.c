/* printf reads its arguments as another compiler built it to, and exit flushes what it wrote. */
// kit: hosted
// kit: tags abi
// kit[boards]: skip a small C library's printf keeps only 17 digits, and rounds ties up
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static void say_goodbye(void) { fputs("from atexit\n", stdout); }

int main(void) {
  /* a handler can be registered */
  if (atexit(say_goodbye) != 0) return 1;
  printf("narrow: %hhd %hu %c\n", (signed char)-128, (unsigned short)65535, 'x');
  printf("wide: %d %" PRId64 " %d %" PRIx64 "\n", 1, INT64_MIN, 2, UINT64_C(0x123456789abcdef0));
  printf("ties: %.0f %.0f %.2f\n", 0.5, 1.5, 0.125f);
  printf("exact: %.20f %a\n", 0.1, -0x1.8p-1);
  printf("long double: %d %.3Lf %d %Lg\n", 1, 1.625L, 2, -0x1p40L);
  printf("many: %g %d %g %d %g %d %g %d %g %d %g %d %g %d %g %d %g %d\n", 0.5, 1, 1.5, 2, 2.5, 3,
         3.5, 4, 4.5, 5, 5.5, 6, 6.5, 7, 7.5, 8, 8.5, 9);
  /* the count is that of the characters written */
  if (printf("fields: [%*d] [%-*.*s]\n", 5, -17, 4, 2, "abc") != 23) return 2;
  return 0;
}
