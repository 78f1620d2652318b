// A local aligned more strictly than the stack leaves a gap of unknown size in its frame.
// kit[avr]: skip AVR has no __kit_backtrace
// kit[sparc64+clang<22]: xfail clang crashes on a realigned frame that has an array of variable length
#include "callers.h"

static char *volatile escape;
static volatile int shift;

NOINLINE static int aligned_to_64(void) {
  ENTER();
  _Alignas(64) char bytes[8];
  escape = bytes;
  return leave(count_right_callers());
}

NOINLINE static int aligned_to_4096(void) {
  ENTER();
  _Alignas(4096) char bytes[8];
  escape = bytes;
  return leave(aligned_to_64());
}

NOINLINE static int aligned_with_alloca(void) {
  ENTER();
  _Alignas(128) char bytes[8];
  escape = bytes;
  escape = __builtin_alloca(shift + 1);
  return leave(aligned_to_64());
}

int test_main(void) {
  ENTER();

  // One realigned frame, and one above another.
  KIT_CHECK_EQ(1, aligned_to_64(), 3);
  KIT_CHECK_EQ(2, aligned_to_4096(), 4);

  // Realigned and of variable size, which also gives the inner frame each size of gap.
  for (shift = 0; shift < 64; shift += 8) KIT_CHECK_EQ(3, aligned_with_alloca(), 4);
  return KIT_PASS;
}
