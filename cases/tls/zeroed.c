// A thread-local variable with no initialiser starts at zero (C11 6.7.9), also in a thread that
// takes the place of one that has ended.
// kit[avr]: skip AVR has no thread-local storage
#include <kit/check.h>
#include <kit/thread.h>

_Thread_local volatile unsigned char bytes[301];
_Thread_local volatile long long wide;
// In the file, other data follows the initial values. It must not be taken for more of them.
_Thread_local volatile char initialised = 1;
volatile int ordinary[4] = {-1, -1, -1, -1};

static int check_and_spoil(void *unused) {
  (void)unused;

  // All zero.
  for (int i = 0; i < 301; i++) KIT_CHECK_EQ(1, bytes[i], 0);
  KIT_CHECK_EQ(2, wide, 0);

  for (int i = 0; i < 301; i++) bytes[i] = 0xff;
  wide = -1;

  // They share no byte with the initialised variable.
  KIT_CHECK_EQ(3, initialised, 1);
  return 0;
}

int test_main(void) {
  check_and_spoil(0);
#ifdef __linux__
  for (int round = 0; round < 3; round++) kit_thread_join(kit_thread_spawn(check_and_spoil, 0));
#endif
  return KIT_PASS;
}
