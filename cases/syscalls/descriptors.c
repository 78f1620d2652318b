/* Which flags belong to a descriptor, and which to the open file that its copies share. */
// kit[boards]: skip needs Linux
#include "../support/linux.h"

enum { F_DUPFD, F_GETFD, F_SETFD, F_GETFL, F_SETFL, FD_CLOEXEC = 1 };

int test_main(void) {
  char byte;
  struct pipe pipe = open_pipe(O_CLOEXEC);
  /* pipe2 takes flags */
  KIT_CHECK_EQ(1, SYS(fcntl, pipe.reader, F_GETFD), FD_CLOEXEC);
  /* a copy has its own */
  KIT_CHECK(2, SYS(dup3, pipe.reader, 50, 0) == 50 && SYS(fcntl, 50, F_GETFD) == 0);
  /* F_DUPFD takes the next free number */
  KIT_CHECK_EQ(3, SYS(fcntl, pipe.reader, F_DUPFD, 50), 51);
  /* dup3 refuses to copy in place */
  KIT_CHECK_EQ(4, SYS(dup3, 50, 50, 0), -EINVAL);
  SYS(fcntl, 50, F_SETFL, O_NONBLOCK | O_APPEND);
  /* the status flags are shared, and come back in this architecture's bits */
  KIT_CHECK_EQ(5, SYS(fcntl, pipe.reader, F_GETFL) & (0xfff | O_NONBLOCK), O_NONBLOCK | O_APPEND);
  /* and take effect */
  KIT_CHECK_EQ(6, SYS(read, 51, &byte, 1), -EAGAIN);
  SYS(close, pipe.writer);
  /* with no writer left, a pipe is at its end */
  KIT_CHECK_EQ(7, SYS(read, 51, &byte, 1), 0);
  return KIT_PASS;
}
