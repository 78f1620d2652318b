/* readlinkat adds no null character, and /proc/self/exe is this program and not its emulator. */
// kit[boards]: skip needs Linux
#include "../support/linux.h"

extern const u8 __ehdr_start[];

int test_main(void) {
  char text[8] = "-------";
  SYS(symlinkat, "target", AT_FDCWD, "link");
  /* a long target is cut short */
  KIT_CHECK_EQ(1, SYS(readlinkat, AT_FDCWD, "link", text, 3), 3);
  /* with nothing written after it */
  KIT_CHECK_STR(2, text, "tar----");
  char path[4096];
  long length = SYS(readlinkat, AT_FDCWD, "/proc/self/exe", path, sizeof path - 1);
  /* the program's path is absolute */
  KIT_CHECK(3, length > 0 && path[0] == '/');
  path[length] = 0;
  u8 header[52];
  SYS(read, SYS(openat, AT_FDCWD, path, O_RDONLY), header, sizeof header);
  /* and leads to this program */
  KIT_CHECK_MEM(4, header, __ehdr_start, sizeof header);
  SYS(read, SYS(openat, AT_FDCWD, "/proc/self/exe", O_RDONLY), path, sizeof header);
  /* as does opening the link */
  KIT_CHECK_MEM(5, path, __ehdr_start, sizeof header);
  return KIT_PASS;
}
