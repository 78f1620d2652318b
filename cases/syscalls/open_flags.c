/* The flags of openat, whose values differ on Arm, POWER and MIPS. */
// kit[boards]: skip needs Linux
#include "../support/linux.h"

static long open(const char *name, int flags) { return SYS(openat, AT_FDCWD, name, flags, 0600); }

int test_main(void) {
  char text[8] = "";
  /* a file is not made unasked */
  KIT_CHECK_EQ(1, open("file", O_WRONLY), -ENOENT);
  int file = open("file", O_RDWR | O_CREAT | O_EXCL);
  /* O_CREAT makes it */
  KIT_CHECK_EQ(2, SYS(write, file, "ab", 2), 2);
  /* O_EXCL only once */
  KIT_CHECK_EQ(3, open("file", O_RDWR | O_CREAT | O_EXCL), -EEXIST);
  SYS(write, open("file", O_WRONLY | O_APPEND), "c", 1);
  SYS(read, open("file", O_RDONLY), text, 7);
  /* O_APPEND writes at the end */
  KIT_CHECK_STR(4, text, "abc");
  /* O_TRUNC empties it */
  KIT_CHECK_EQ(5, SYS(read, open("file", O_RDWR | O_TRUNC), text, 7), 0);
  /* O_DIRECTORY */
  KIT_CHECK(6, open("file", O_DIRECTORY) == -ENOTDIR && open(".", O_DIRECTORY) >= 0);
  SYS(symlinkat, "file", AT_FDCWD, "link");
  /* O_NOFOLLOW */
  KIT_CHECK(7, open("link", O_NOFOLLOW) == -ELOOP && open("link", O_RDONLY) >= 0);
  return KIT_PASS;
}
