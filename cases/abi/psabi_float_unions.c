/* Whether a union of floating members, or a struct that wraps one, counts as floating. */
// kit: sources ../support/probe.S
// kit: tags psabi
// kit[cortex-m0,avr]: skip probe.S has no port to this processor
// kit[sparc64+clang]: xfail clang passes a union of a double in a floating-point register
#include "../support/probe.h"

static union doubles {
  double x, y;
} doubles = {0.1};
static union sizes {
  double x;
  float y;
} sizes = {0.2};
static struct wrapped {
  union doubles inner;
} wrapped = {{0.3}};

static NOINLINE void pass_doubles(void) { CALL(union doubles)(doubles); }
static NOINLINE void pass_sizes(void) { CALL(union sizes)(sizes); }
static NOINLINE void pass_wrapped(void) { CALL(struct wrapped)(wrapped); }

int test_main(void) {
#if defined __x86_64__ || defined __aarch64__ || defined ARM_VFP || defined __powerpc64__
  pass_doubles();
  /* a union of doubles is passed as a double */
  KIT_CHECK(1, IN_FPR(0, doubles.x));
  pass_wrapped();
  /* also inside a struct */
  KIT_CHECK(2, IN_FPR(0, wrapped.inner.x));
#else
  pass_doubles();
  /* a union is passed as an integer, whatever its members */
  KIT_CHECK(3, AS_BYTES(0, doubles));
  pass_wrapped();
  /* also inside a struct */
  KIT_CHECK(4, AS_BYTES(0, wrapped));
#endif
  pass_sizes();
#ifdef __x86_64__
  /* a double and a float are of one class */
  KIT_CHECK(5, IN_FPR(0, sizes.x));
#else
  /* a double and a float are not homogeneous */
  KIT_CHECK(6, AS_BYTES(0, sizes));
#endif
  return KIT_PASS;
}
