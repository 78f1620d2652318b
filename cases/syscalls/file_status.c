/* statx and utimensat, whose fields an emulator must convert one by one. */
// kit[boards]: skip needs Linux
#include "../support/linux.h"

enum { AT_SYMLINK_NOFOLLOW = 0x100, AT_EMPTY_PATH = 0x1000, BASIC_FIELDS = 0x7ff };
enum { UTIME_OMIT = (1 << 30) - 2 };

static struct {
  u32 mask, block_size;
  u64 attributes;
  u32 links, uid, gid;
  u16 mode, unused;
  u64 inode, size, blocks, known_attributes;
  struct {
    s64 seconds;
    u32 nanoseconds, unused;
  } accessed, born, changed, modified;
  u64 rest[16];
} status;

int test_main(void) {
  int file = create("file");
  SYS(write, file, "12345", 5);
  /* by descriptor */
  KIT_CHECK_EQ(1, SYS(statx, file, "", AT_EMPTY_PATH, BASIC_FIELDS, &status), 0);
  /* fields of three widths */
  KIT_CHECK(2, status.mode == 0100600 && status.links == 1 && status.size == 5);

  struct timespec times[] = {{1000000000, 0}, {1234567890, 500000000}};
  SYS(utimensat, AT_FDCWD, "file", times, 0);
  times[0].seconds = 1100000000, times[1].nanoseconds = UTIME_OMIT;
  SYS(utimensat, AT_FDCWD, "file", times, 0);
  SYS(symlinkat, "file", AT_FDCWD, "link");
  SYS(statx, AT_FDCWD, "link", 0, BASIC_FIELDS, &status);
  /* a time that was set comes back, through a link */
  KIT_CHECK_EQ(3, status.accessed.seconds, 1100000000);
  /* one that was left out stays, with its fraction */
  KIT_CHECK(4, status.modified.seconds == 1234567890 && status.modified.nanoseconds == 500000000);
  SYS(statx, AT_FDCWD, "link", AT_SYMLINK_NOFOLLOW, BASIC_FIELDS, &status);
  /* the link itself */
  KIT_CHECK(5, status.mode >> 12 == 012 && status.size == 4);
  return KIT_PASS;
}
