/* readv and writev take a list of buffers, in this architecture's width and byte order. */
// kit[boards]: skip needs Linux
#include "../support/linux.h"

int test_main(void) {
  struct pipe pipe = open_pipe(O_NONBLOCK);
  struct iovec pieces[] = {{"ab", 2}, {NULL, 0}, {"cdefg", 5}};
  /* an empty buffer needs no address */
  KIT_CHECK_EQ(1, SYS(writev, pipe.writer, pieces, 3), 7);
  char first[4] = "---", second[8] = "-------", third[2] = "-";
  struct iovec places[] = {{first, 3}, {second, 6}, {third, 1}};
  /* a short read counts what there was */
  KIT_CHECK_EQ(2, SYS(readv, pipe.reader, places, 3), 7);
  /* each buffer is filled before the next */
  KIT_CHECK_STR(3, first, "abc");
  /* the rest of the last is left alone */
  KIT_CHECK_STR(4, second, "defg---");
  /* and so are those after it */
  KIT_CHECK_STR(5, third, "-");
  /* the list may be empty */
  KIT_CHECK_EQ(6, SYS(writev, pipe.writer, pieces, 0), 0);
  /* but not longer than 1024 */
  KIT_CHECK_EQ(7, SYS(writev, pipe.writer, pieces, 1025), -EINVAL);
  return KIT_PASS;
}
