// Every thread starts with the initial values, not with those of the thread that made it (C11 6.2.4).
// kit[avr]: skip AVR has no thread-local storage
#include <kit/check.h>
#include <kit/thread.h>

static int target;

_Thread_local char letter = 'k';
_Thread_local long long wide = -0x123456789abcdefLL;
_Thread_local double ratio = 0.375;
_Thread_local int *pointer = &target;
// An odd size, so that a copy by whole words would lose the end.
_Thread_local char text[11] = {'t', 'h', 'r', 'e', 'a', 'd', 'l', 'o', 'c', 'a', 'l'};

static int check_and_spoil(void *unused) {
  (void)unused;

  // Scalars of each size and kind.
  KIT_CHECK_EQ(1, letter, 'k');
  KIT_CHECK_EQ(2, wide, -0x123456789abcdefLL);
  KIT_CHECK_EQ(3, ratio, 0.375);

  // An address that the linker filled in.
  KIT_CHECK_EQ(4, pointer, &target);

  // An array, to its last byte.
  KIT_CHECK_MEM(5, text, "threadlocal", sizeof text);

  letter = text[10] = 0;
  wide = 0;
  ratio = 0;
  pointer = 0;
  return 0;
}

int test_main(void) {
  check_and_spoil(0);
#ifdef __linux__
  kit_thread_join(kit_thread_spawn(check_and_spoil, 0));
#endif
  return KIT_PASS;
}
