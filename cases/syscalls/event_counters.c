/* An eventfd is read and written as bytes, which are a number in the program's byte order. */
// kit[boards]: skip needs Linux
#include "../support/linux.h"

enum { EFD_SEMAPHORE = 1 };

static s64 take(int counter) {
  u64 value;
  long size = SYS(read, counter, &value, sizeof value);
  return size < 0 ? size : (s64)value;
}

static long add(int counter, u64 value) { return SYS(write, counter, &value, sizeof value); }

int test_main(void) {
  int counter = SYS(eventfd2, 5, O_NONBLOCK);
  /* the first value is an argument */
  KIT_CHECK_EQ(1, take(counter), 5);
  /* a read empties it */
  KIT_CHECK_EQ(2, take(counter), -EAGAIN);
  add(counter, 0xff), add(counter, 0x100000001);
  /* writes add up, with carries */
  KIT_CHECK_EQ(3, take(counter), 0x100000100);
  int semaphore = SYS(eventfd2, 2, O_NONBLOCK | EFD_SEMAPHORE);
  /* one at a time */
  KIT_CHECK(4, take(semaphore) == 1 && take(semaphore) == 1 && take(semaphore) < 0);
  return KIT_PASS;
}
