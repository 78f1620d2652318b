// Objects have the values that they had at the longjmp, apart from automatic ones that are not
// volatile and have changed since the setjmp (C11 7.13.2.1).
#include <kit/check.h>
#include <kit/setjmp.h>

static jmp_buf place;
static int global;
static volatile int seed = 6;

__attribute__((noinline)) static void work_and_jump(int a, int b, int c) {
  global = a + b + c;
  longjmp(place, 1);
}

int test_main(void) {
  volatile int changed = 1;
  volatile double changed_float = 0.5;
  int unchanged = seed * 7;
  double unchanged_float = seed / 4.0;

  if (setjmp(place) == 0) {
    changed = 2;
    changed_float = 2.5;
    // These temporaries must not take the stack slots of variables that are dead on this path only.
    work_and_jump(seed + unchanged, seed * 3, (int)(unchanged_float * seed));
  }

  // A static object has its last value: 48 + 18 + 9.
  KIT_CHECK_EQ(1, global, 75);

  // So do volatile locals.
  KIT_CHECK_EQ(2, changed, 2);
  KIT_CHECK_EQ(3, changed_float, 2.5);

  // Locals that did not change are intact.
  KIT_CHECK_EQ(4, unchanged, 42);
  KIT_CHECK_EQ(5, unchanged_float, 1.5);
  return KIT_PASS;
}
