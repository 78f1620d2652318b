/* _Alignas beyond what any scalar needs, through the compiler, the linker and the loader. */
// kit[avr]: skip clang does not align the stack on AVR
// kit[sparc64+clang<22]: xfail clang crashes on a realigned frame that has an array of variable length
#include "../support/basics.h"

struct line {
  u8 before;
  _Alignas(64) u8 aligned;
};

static _Alignas(4096) u8 zeroed[3];
static _Alignas(256) u8 initialized[3] = {1};
static _Alignas(128) const u8 constant[3] = {2};

#define MISALIGNMENT(object, alignment) ((int)(OPAQUE((uword)(object)) % (alignment)))

static NOINLINE void frame(int depth) {
  _Alignas(128) u8 local[5];
  u8 variable[OPAQUE(depth * 24 + 1)];
  ESCAPE(variable);
  /* a local is aligned wherever the stack stood, also beside a variable-length array */
  KIT_CHECK_EQ(1, MISALIGNMENT(local, 128), 0);
  if (depth > 0) frame(depth - 1);
  ESCAPE(local);
}

int test_main(void) {
  frame(8);
  /* a member moves to its alignment, and the struct's size follows */
  KIT_CHECK(2, offsetof(struct line, aligned) == 64 && sizeof(struct line) == 128);
  /* zeroed data */
  KIT_CHECK_EQ(3, MISALIGNMENT(zeroed, 4096), 0);
  /* initialized data */
  KIT_CHECK_EQ(4, MISALIGNMENT(initialized, 256), 0);
  /* read-only data */
  KIT_CHECK_EQ(5, MISALIGNMENT(constant, 128), 0);
  return KIT_PASS;
}
