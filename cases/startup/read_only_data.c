// Constants lie in a segment that cannot be written: ELF gives .rodata no write flag.
// kit: signal SIGSEGV
// kit[avr]: skip AVR keeps its constants in RAM
#include <kit/check.h>

static const int constants[64] = {1, 2, 3};

int test_main(void) {
  volatile int *volatile second = (volatile int *)&constants[1];
  *second = 9;

  // The store went through.
  return 1;
}
