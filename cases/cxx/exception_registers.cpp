/* The unwinder restores the registers that the frames in between had saved. */
// kit: hosted
#include "../support/objects.h"

#define EACH(X) X(0) X(1) X(2) X(3) X(4) X(5) X(6) X(7) X(8) X(9) X(10) X(11)
#define LOAD(n) sword word##n = words[n]; double real##n = reals[n];
#define COMPARE(n) wrong_words += word##n != words[n], wrong_reals += real##n != reals[n];
#define CHANGE(n) words[n] = word##n + 1, reals[n] = real##n + 1;

static volatile sword kept_words[12], other_words[12];
static volatile double kept_reals[12], other_reals[12];

static NOINLINE void maybe_fail(char *) {
  if (OPAQUE(true)) throw 1;
}

/* With optimization, these values stay in callee-saved registers across the call. */
static NOINLINE void use_registers(volatile sword *words, volatile double *reals) {
  EACH(LOAD)
  char *on_stack = static_cast<char *>(__builtin_alloca(OPAQUE(100)));
  ESCAPE(on_stack);
  maybe_fail(on_stack);
  EACH(CHANGE)
}

int main() {
  volatile sword *words = kept_words;
  volatile double *reals = kept_reals;
  for (int i = 0; i < 12; i++) words[i] = 100 + i, reals[i] = 0.5 + i;
  int wrong_words = 0, wrong_reals = 0, caught = 0;
  EACH(LOAD)
  try {
    use_registers(other_words, other_reals);
  } catch (int) {
    caught++;
  }
  EACH(COMPARE)
  /* the exception crosses a frame of variable size */
  KIT_CHECK_EQ(1, caught, 1);
  /* general registers */
  KIT_CHECK_EQ(2, wrong_words, 0);
  /* floating-point registers */
  KIT_CHECK_EQ(3, wrong_reals, 0);
}
