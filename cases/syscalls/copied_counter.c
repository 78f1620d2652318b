/* A copy of an eventfd gives its number in the same byte order, however the copy was made. */
// kit[big-endian+qemu]: xfail qemu forgets to swap the bytes for a copy that fcntl made
// kit[boards]: skip needs Linux
#include "../support/linux.h"

enum { F_DUPFD = 0 };

static u64 count_through(int copy, int counter) {
  u64 value = 3;
  SYS(write, counter, &value, sizeof value);
  value = 0;
  SYS(read, copy, &value, sizeof value);
  return value;
}

int test_main(void) {
  int counter = SYS(eventfd2, 0, O_NONBLOCK);
  /* by dup3 */
  KIT_CHECK_EQ(1, count_through(SYS(dup3, counter, 50, 0), counter), 3);
  /* by fcntl */
  KIT_CHECK_EQ(2, count_through(SYS(fcntl, counter, F_DUPFD, 0), counter), 3);
  return KIT_PASS;
}
