/* A function that needs every register gives back those that the psABI has it preserve. */
// kit: sources ../support/probe.S
// kit: tags psabi
// kit[cortex-m0,avr]: skip probe.S has no port to this processor
// kit[sparc64+clang<22]: xfail clang crashes on a realigned frame that has an array of variable length
#include "../support/probe.h"

static volatile uword words[32];
static volatile double reals[32];

#define EIGHT(each, high) \
  each(high##0) each(high##1) each(high##2) each(high##3) each(high##4) each(high##5) \
      each(high##6) each(high##7)
/* The numbers 0 to 31, in octal. */
#define ALL(each) EIGHT(each, 00) EIGHT(each, 01) EIGHT(each, 02) EIGHT(each, 03)
#define LOAD(i) \
  uword word##i = words[i]; \
  double real##i = reals[i];
#define STORE(i) \
  words[i] = word##i; \
  reals[i] = real##i;

/* Volatile accesses keep their order, so 32 values of each kind are live at once. */
static void crowded_leaf(void) {
  ALL(LOAD)
  ALL(STORE)
}

/* Here the preserved registers are the only ones that can hold a value. */
static void crowded_caller(void) {
  ALL(LOAD)
  OPAQUE(&crowded_leaf)();
  ALL(STORE)
}

/* This one restores them through a frame pointer, or a base pointer beside it. */
static void crowded_dynamic_frame(void) {
  _Alignas(64) u8 aligned[64];
  u8 variable[OPAQUE(100)];
  ALL(LOAD)
  ESCAPE(aligned);
  ESCAPE(variable);
  ALL(STORE)
}

static void run(void (*function)(void)) {
  for (int i = 0; i < 32; i++) {
    words[i] = random64();
    reals[i] = double_from(random64() >> 2);
  }
  probe_result(function);
  /* the stack pointer is back where it was */
  KIT_CHECK_EQ(1, at_exit.sp, at_entry.sp);
  /* the general registers are preserved */
  KIT_CHECK_MEM(2, at_exit.saved_gpr, at_entry.saved_gpr, sizeof at_entry.saved_gpr);
  /* the floating-point registers are preserved */
  KIT_CHECK_MEM(3, at_exit.saved_fpr, at_entry.saved_fpr, sizeof at_entry.saved_fpr);
}

int test_main(void) {
  run(crowded_leaf);
  run(crowded_caller);
  run(crowded_dynamic_frame);
  return KIT_PASS;
}
