/* &&, || and ?: evaluate only the operands that they need (C11 6.5.13 to 6.5.15). */
#include "../support/iso.h"

int test_main(void) {
  /* && stops at a zero */
  KIT_CHECK(1, (step(1, 0) && step(2, 1)) == 0 && steps() == 1);
  /* || stops at anything else, and gives 1 */
  KIT_CHECK(2, (step(1, 5) || step(2, 1)) == 1 && steps() == 1);
  /* operands need no bit in common */
  KIT_CHECK(3, (step(1, 2) && step(2, 4)) == 1 && steps() == 12);
  int mixed = (step(1, 0) && step(2, 1)) || !(step(3, 1) || step(4, 1)) || step(5, 0);
  /* a negation swaps the exits of what is inside it */
  KIT_CHECK(4, mixed == 0 && steps() == 135);
  /* ?: evaluates one arm */
  KIT_CHECK(5, (step(1, 0) ? step(2, 7) : step(3, 8)) == 8 && steps() == 13);
  int *nothing = hide_pointer(NULL);
  /* a guarded load does not happen */
  KIT_CHECK_EQ(6, nothing && *nothing, 0);
  /* the whole of a wide operand is tested */
  KIT_CHECK_EQ(7, hide_ll(1LL << 32) && hide(1), 1);
  return KIT_PASS;
}
