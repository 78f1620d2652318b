/* A call that is given memory it cannot use fails with EFAULT, and raises no signal. */
// kit[boards]: skip needs Linux
#include "../support/linux.h"

int test_main(void) {
  u8 *good = map_blocks(3, MAP_PRIVATE, -1, 0), *absent = good + BLOCK, *fixed = absent + BLOCK;
  SYS(munmap, absent, BLOCK);
  SYS(mprotect, fixed, BLOCK, PROT_READ);
  struct pipe pipe = open_pipe(O_NONBLOCK);
  /* a buffer that is not mapped */
  KIT_CHECK_EQ(1, SYS(write, pipe.writer, absent, 1), -EFAULT);
  /* a read-only one can be written out */
  KIT_CHECK_EQ(2, SYS(write, pipe.writer, fixed, 1), 1);
  /* but not read into */
  KIT_CHECK_EQ(3, SYS(read, pipe.reader, fixed, 1), -EFAULT);
  /* and the byte is still there */
  KIT_CHECK_EQ(4, SYS(read, pipe.reader, good, 1), 1);
  /* a struct that is half mapped */
  KIT_CHECK_EQ(5, SYS(clock_gettime, CLOCK_MONOTONIC, absent - 8), -EFAULT);
  /* a list of buffers */
  KIT_CHECK_EQ(6, SYS(writev, pipe.writer, absent, 1), -EFAULT);
  absent[-1] = 'x';
  /* a path that runs off its page */
  KIT_CHECK_EQ(7, SYS(openat, AT_FDCWD, absent - 1, O_RDONLY), -EFAULT);
  absent[-2] = 'x', absent[-1] = 0;
  /* one that ends just in time */
  KIT_CHECK_EQ(8, SYS(openat, AT_FDCWD, absent - 2, O_RDONLY), -ENOENT);
  return KIT_PASS;
}
