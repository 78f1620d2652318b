// Frames on either side of the sizes at which an instruction's offset field runs out.
// kit[avr]: skip AVR has no __kit_backtrace
#include "callers.h"

static char *volatile escape;
static volatile int extra = 40;

#define FRAME_OF(size, callee) \
  NOINLINE static int frame_of_##size(void) { \
    ENTER(); \
    char bytes[size]; \
    escape = bytes; \
    return leave(callee()); \
  }

FRAME_OF(2040, count_right_callers)
FRAME_OF(4100, frame_of_2040)
FRAME_OF(32720, count_right_callers)
FRAME_OF(32768, frame_of_32720)
FRAME_OF(65536, count_right_callers)
FRAME_OF(100000, frame_of_65536)
#ifdef __linux__
FRAME_OF(1100000, count_right_callers)
#endif

NOINLINE static int large_with_alloca(void) {
  ENTER();
  char bytes[70000];
  escape = bytes;
  escape = __builtin_alloca(extra);
  return leave(frame_of_32768());
}

int test_main(void) {
  ENTER();

  // Round 12 bits, the limit on Arm, RISC-V and LoongArch.
  KIT_CHECK_EQ(1, frame_of_4100(), 4);

  // Round a signed 16 bits, the limit on MIPS and POWER.
  KIT_CHECK_EQ(2, frame_of_32768(), 4);

  // Past an unsigned 16 bits.
  KIT_CHECK_EQ(3, frame_of_100000(), 4);

#ifdef __linux__
  // Past 20 bits, the limit on IBM Z. A board's stack is too small for that.
  KIT_CHECK_EQ(4, frame_of_1100000(), 3);
#endif

  // A large fixed part and a variable part in one frame.
  KIT_CHECK_EQ(5, large_with_alloca(), 5);
  return KIT_PASS;
}
