/* In #if, every integer has the width of intmax_t (C11 6.10.1). */
#include "../support/iso.h"

int test_main(void) {
#if 0u - 1 > 0xffffffff
  step(1, 0);
#endif
  /* an unsigned constant wraps at 64 bits */
  KIT_CHECK_EQ(1, steps(), 1);
#if 2147483647 + 1 > 0 && 1 << 40 > 0
  step(1, 0);
#endif
  /* a plain constant does not overflow at 32 */
  KIT_CHECK_EQ(2, steps(), 1);
#if -0x80000000 < 0
  step(1, 0);
#endif
  /* a hexadecimal constant is unsigned only if it needs all 64 */
  KIT_CHECK_EQ(3, steps(), 1);
#if (1 < 2) << 40 != 0
  step(1, 0);
#endif
  /* the result of a comparison is as wide */
  KIT_CHECK_EQ(4, steps(), 1);
  return KIT_PASS;
}
