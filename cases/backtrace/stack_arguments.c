// Arguments on the stack lie between two frames, and a variadic prologue adds its own save area.
// kit[avr]: skip AVR has no __kit_backtrace
#include "callers.h"
#include <stdarg.h>

struct block {
  long words[40];
};

static volatile long sink;

NOINLINE int variadic(int count, ...) {
  ENTER();
  va_list arguments;
  va_start(arguments, count);
  while (count-- > 0) sink = va_arg(arguments, long);
  va_end(arguments);
  return leave(count_right_callers());
}

NOINLINE int twelve(long a, long b, long c, long d, long e, long f, long g, long h, long i, long j,
                    long k, long l) {
  ENTER();
  return leave(variadic(12, l, k, j, i, h, g, f, e, d, c, b, a));
}

// Some ABIs split such a struct between registers and the stack, and the callee joins it.
NOINLINE int by_value(int index, struct block block) {
  ENTER();
  sink = block.words[index];
  return leave(count_right_callers());
}

int test_main(void) {
  static struct block block;
  ENTER();

  // A variadic function with all its arguments in registers.
  KIT_CHECK_EQ(1, variadic(1, 1L), 3);

  // More arguments than registers, at two levels.
  KIT_CHECK_EQ(2, twelve(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12), 4);

  // A large struct.
  KIT_CHECK_EQ(3, by_value(sink, block), 3);
  return KIT_PASS;
}
