// longjmp restores the callee-saved integer registers, in which the callers of the function that
// called setjmp keep their variables. Only optimized code keeps any there.
#define VALUE unsigned long
#include "saved_registers.h"

int test_main(void) {
  for (int i = 0; i < COUNT; i++) {
    before[i] = -1ul / 255 * (i + 1);
    noise[i] = ~before[i];
  }
  hold_across(before, after, spoil_registers_and_jump_back);

  // Each value has all its bytes.
  for (int i = 0; i < COUNT; i++) KIT_CHECK_EQ(1, after[i], before[i]);
  return KIT_PASS;
}
