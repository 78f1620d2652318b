// Holds twenty values of type VALUE across a call that ends in a jump. That is more than any psABI
// has callee-saved registers of one kind, so optimized code has a value in each of them.
#include <kit/check.h>
#include <kit/setjmp.h>

enum { COUNT = 20 };
static volatile VALUE before[COUNT], after[COUNT], noise[COUNT];
static jmp_buf place;

#define EACH(do) \
  do(0) do(1) do(2) do(3) do(4) do(5) do(6) do(7) do(8) do(9) \
  do(10) do(11) do(12) do(13) do(14) do(15) do(16) do(17) do(18) do(19)
#define LOAD(n) VALUE value##n = from[n];
#define STORE(n) to[n] = value##n;

static void hold(volatile VALUE *from, volatile VALUE *to, void (*call)(void)) {
  EACH(LOAD)
  call();
  EACH(STORE)
}

// Through a pointer, the compiler cannot see which call returns or which registers it uses.
static void (*volatile hold_across)(volatile VALUE *, volatile VALUE *, void (*)(void)) = hold;

static void jump(void) { longjmp(place, 1); }

// The inner `hold` fills the registers with noise and never gets to restore them.
static void spoil_registers_and_jump_back(void) {
  if (setjmp(place) == 0) hold_across(noise, noise, jump);
}
