// What setjmp returns (C11 7.13.1.1 and 7.13.2.1).
// kit[16bit-int]: skip needs a 32-bit int
#include <kit/check.h>
#include <kit/setjmp.h>

static jmp_buf place;

// The standard allows setjmp only in a few kinds of expression; a switch is one.
__attribute__((noinline)) static int after_jump_with(int value) {
  volatile int has_jumped = 0;
  switch (setjmp(place)) {
  case 0:
    if (has_jumped) return 0;
    has_jumped = 1;
    longjmp(place, value);
  case 1: return has_jumped ? 1 : 99;
  case 2: return 2;
  case -1: return -1;
  case 0x10000: return 0x10000;
  case -__INT_MAX__ - 1: return -__INT_MAX__ - 1;
  default: return 99;
  }
}

int test_main(void) {
  // Zero at first, then the value given to longjmp.
  KIT_CHECK_EQ(1, after_jump_with(1), 1);
  KIT_CHECK_EQ(2, after_jump_with(2), 2);

  // A jump cannot make it return zero again: that becomes one.
  KIT_CHECK_EQ(3, after_jump_with(0), 1);

  // All bits of the int arrive, with its sign.
  KIT_CHECK_EQ(4, after_jump_with(-1), -1);
  KIT_CHECK_EQ(5, after_jump_with(0x10000), 0x10000);
  KIT_CHECK_EQ(6, after_jump_with(-__INT_MAX__ - 1), -__INT_MAX__ - 1);
  return KIT_PASS;
}
