/* Compiled code tests the guard of a local static, and leaves the rest to the runtime. */
// kit[avr,cortex-m0,armel]: skip with no atomic load, compiled code leaves the test of the guard to the runtime
#include "../support/objects.h"

#ifdef __arm__
typedef int Guard;
#else
typedef long long Guard;
#endif

/* Arm tests the lowest bit of the guard, and the generic ABI its first byte. */
static void mark_done(Guard *guard) {
#if defined __arm__ || defined __aarch64__
  *guard = 1;
#endif
  *reinterpret_cast<char *>(guard) = 1;
}

/* These take the place of the runtime's. */
extern "C" int __cxa_guard_acquire(Guard *guard) noexcept { return note(*guard ? '?' : '('), 1; }
extern "C" void __cxa_guard_release(Guard *guard) noexcept { note(')'), mark_done(guard); }

static NOINLINE int inner() {
  static int value = (note('i'), OPAQUE(1));
  return value;
}

static NOINLINE int outer() {
  static int value = (note('o'), inner() + 1);
  return value;
}

static NOINLINE int constant() {
  static int value = 3;
  return value++;
}

int test_main(void) {
  /* one initializer can need another */
  KIT_CHECK_EQ(1, outer(), 2);
  /* each runs between the calls for its own guard, which starts at zero */
  KIT_CHECK_STR(2, events(), "(o(i))");
  /* once a guard is set, the runtime is not asked */
  KIT_CHECK(3, outer() + inner() == 3 && !*events());
  /* a constant initializer needs no guard */
  KIT_CHECK(4, constant() == 3 && !*events());
  return KIT_PASS;
}
