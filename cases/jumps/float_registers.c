// longjmp restores the callee-saved floating-point registers, which every psABI here has but those
// of x86. Only optimized code keeps variables there.
#define VALUE double
#include "saved_registers.h"

int test_main(void) {
  for (int i = 0; i < COUNT; i++) {
    before[i] = (i + 1) / 23.0;
    noise[i] = -1 / before[i] / 29;
  }
  hold_across(before, after, spoil_registers_and_jump_back);

  // Each value has both halves of its double.
  for (int i = 0; i < COUNT; i++) KIT_CHECK_EQ(1, after[i], before[i]);
  return KIT_PASS;
}
