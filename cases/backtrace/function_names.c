// Each address lies in the function that made the call. The expected output has their names.
// kit[avr]: skip AVR has no __kit_backtrace
#include <kit/backtrace.h>
#include <kit/check.h>
#include <kit/io.h>

#define NOINLINE __attribute__((noinline))

NOINLINE void print_trace(int skip) {
  void *trace[16];
  kit_print("skip ");
  kit_print_int(skip);
  kit_print("\n");
  kit_print_backtrace(trace, __kit_backtrace(trace, 16, skip));
}

NOINLINE void evaluate(int skip) { print_trace(skip); }
NOINLINE void parse(int skip) { evaluate(skip); }

int test_main(void) {
  parse(0);
  parse(2);
  return KIT_PASS;
}
