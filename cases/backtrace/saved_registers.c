// Frames that save many registers, where the frame record is one entry among others.
// kit[avr]: skip AVR has no __kit_backtrace
#include "callers.h"

static volatile long integers[30];
static volatile double floats[30];

#define TEN(do, tens) \
  do(tens##0) do(tens##1) do(tens##2) do(tens##3) do(tens##4) \
  do(tens##5) do(tens##6) do(tens##7) do(tens##8) do(tens##9)
#define THIRTY(do) TEN(do, ) TEN(do, 1) TEN(do, 2)

#define LOAD_INTEGER(n) long integer##n = integers[n];
#define STORE_INTEGER(n) integers[n] = integer##n;
#define LOAD_FLOAT(n) double float##n = floats[n];
#define STORE_FLOAT(n) floats[n] = float##n;

NOINLINE static int keeps_integers(void) {
  ENTER();
  THIRTY(LOAD_INTEGER)
  int right = count_right_callers();
  THIRTY(STORE_INTEGER)
  return leave(right);
}

NOINLINE static int keeps_floats(void) {
  ENTER();
  THIRTY(LOAD_FLOAT)
  int right = keeps_integers();
  THIRTY(STORE_FLOAT)
  return leave(right);
}

int test_main(void) {
  ENTER();
  // Code addresses, which a walker that searches the stack would take for return addresses.
  for (int i = 0; i < 30; i++) integers[i] = (long)__builtin_return_address(0);

  // Every integer register is in use across the call.
  KIT_CHECK_EQ(1, keeps_integers(), 3);

  // So is every floating-point register, one level up.
  KIT_CHECK_EQ(2, keeps_floats(), 4);
  return KIT_PASS;
}
