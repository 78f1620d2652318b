/* The struct of a record lock has 64-bit fields, whose padding differs between i386 and Arm. */
// kit[boards]: skip needs Linux
#include "../support/linux.h"

/* These locks belong to an open file, so one process can hold two that conflict. */
enum { F_OFD_GETLK = 36, F_OFD_SETLK = 37, F_RDLCK = MIPS_OR_SPARC(0, 0, 1), F_WRLCK, F_UNLCK };

struct lock {
  s16 type, from;
  s64 start, length;
  s32 pid;
};

int test_main(void) {
  int holder = create("file"), other = create("file");
  struct lock lock = {F_WRLCK, 0, 0x100000010, 0x200000020, 0};
  /* a range beyond 4 GiB is locked */
  KIT_CHECK_EQ(1, SYS(fcntl, holder, F_OFD_SETLK, &lock), 0);
  lock = (struct lock){F_RDLCK, 0, 0x300000000, 1, 0};
  /* a byte inside it conflicts */
  KIT_CHECK_EQ(2, SYS(fcntl, other, F_OFD_SETLK, &lock), -EAGAIN);
  SYS(fcntl, other, F_OFD_GETLK, &lock);
  /* a query gives the lock in the way */
  KIT_CHECK(3, lock.type == F_WRLCK && lock.pid == -1);
  /* with its whole range */
  KIT_CHECK(4, lock.start == 0x100000010 && lock.length == 0x200000020);
  lock = (struct lock){F_WRLCK, 0, 0x10, 0x20, 0};
  SYS(fcntl, other, F_OFD_GETLK, &lock);
  /* the range that the low words spell is free */
  KIT_CHECK_EQ(5, lock.type, F_UNLCK);
  return KIT_PASS;
}
