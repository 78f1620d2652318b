/* A failed call gives this architecture's error number. Those above 34 differ on MIPS. */
// kit[boards]: skip needs Linux
#include "../support/linux.h"

enum { AT_REMOVEDIR = 0x200 };

int test_main(void) {
  /* a number that all share */
  KIT_CHECK_EQ(1, SYS(close, 999), -EBADF);
  /* a call that does not exist */
  KIT_CHECK_EQ(2, __kit_linux_call(SYS_read + 900, 0, 0, 0, 0, 0, 0), -ENOSYS);
  char name[300];
  for (int i = 0; i < COUNT(name); i++) name[i] = i < COUNT(name) - 1 ? 'n' : 0;
  /* a name that is too long */
  KIT_CHECK_EQ(3, SYS(mkdirat, AT_FDCWD, name, 0700), -ENAMETOOLONG);
  SYS(mkdirat, AT_FDCWD, "folder", 0700);
  create("folder/file");
  /* a folder with content */
  KIT_CHECK_EQ(4, SYS(unlinkat, AT_FDCWD, "folder", AT_REMOVEDIR), -ENOTEMPTY);
  SYS(symlinkat, "loop", AT_FDCWD, "loop");
  /* a link to itself */
  KIT_CHECK_EQ(5, SYS(openat, AT_FDCWD, "loop", O_RDONLY), -ELOOP);
  return KIT_PASS;
}
