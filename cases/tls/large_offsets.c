// Variables too far from the thread pointer for a 12-bit or 16-bit offset. Such an offset is split
// over two instructions, and the upper part must allow for the sign of the lower.
// kit[avr]: skip AVR has no thread-local storage
#include <kit/check.h>
#include <kit/thread.h>

enum { SIZE = 0x18100 };

_Thread_local volatile unsigned char table[SIZE] = {
    [0] = 1,      [0x7ff] = 2,  [0x800] = 3,   [0x7000] = 4,   [0x7fff] = 5,
    [0x8000] = 6, [0xf000] = 7, [0x10000] = 8, [SIZE - 1] = 9,
};
_Thread_local volatile int beyond;

static int check(void *unused) {
  (void)unused;

  // Constant offsets on both sides of each limit.
  KIT_CHECK(1, table[0] == 1 && table[0x7ff] == 2 && table[0x800] == 3);
  KIT_CHECK(2, table[0x7000] == 4 && table[0x7fff] == 5 && table[0x8000] == 6);
  KIT_CHECK(3, table[0xf000] == 7 && table[0x10000] == 8 && table[SIZE - 1] == 9);

  // A variable after the table is clear of it: the table still adds up to 1 + ... + 9.
  KIT_CHECK_EQ(4, beyond, 0);
  beyond = -1;
  int sum = 0;
  for (int i = 0; i < SIZE; i++) sum += table[i];
  KIT_CHECK_EQ(5, sum, 45);
  return 0;
}

int test_main(void) {
  check(0);
#ifdef __linux__
  kit_thread_join(kit_thread_spawn(check, 0));
#endif
  return KIT_PASS;
}
