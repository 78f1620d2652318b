// Strict alignment moves the variables away from the thread pointer, by an amount on which the
// linker and the start-up code must agree.
// kit[avr]: skip AVR has no thread-local storage
#include <kit/check.h>
#include <kit/thread.h>

_Thread_local char first = 1;
_Thread_local _Alignas(64) char line[3] = {2, 3, 4};
_Thread_local _Alignas(1024) short block = 5;
_Thread_local _Alignas(256) char zeroed[5];

// Through a volatile, or the compiler would answer from the declaration.
static unsigned long address_of(void *volatile object) { return (unsigned long)object; }

static int check(void *unused) {
  (void)unused;

  // Each is aligned as declared.
  KIT_CHECK_EQ(1, address_of(line) % 64, 0);
  KIT_CHECK_EQ(2, address_of(&block) % 1024, 0);
  KIT_CHECK_EQ(3, address_of(zeroed) % 256, 0);

  // The initial values are where the code looks for them.
  KIT_CHECK_EQ(4, first, 1);
  KIT_CHECK_MEM(5, line, "\2\3\4", 3);
  KIT_CHECK_EQ(6, block, 5);
  return 0;
}

int test_main(void) {
  check(0);
#ifdef __linux__
  kit_thread_join(kit_thread_spawn(check, 0));
#endif
  return KIT_PASS;
}
