/* getdents64 gives each name once, in records of varying length, however small the buffer. */
// kit[boards]: skip needs Linux
#include "../support/linux.h"

enum { DT_UNKNOWN = 0, DT_REG = 8, FILES = 20 };

struct __attribute__((may_alias)) entry {
  u64 inode, next;
  u16 size;
  u8 type;
  char name[];
};

int test_main(void) {
  SYS(mkdirat, AT_FDCWD, "d", 0700);
  /* The names are "a", "bb", "ccc" and so on. */
  for (int i = 0; i < FILES; i++) {
    char path[FILES + 3] = "d/";
    for (int j = 0; j <= i; j++) path[2 + j] = 'a' + i;
    SYS(close, create(path));
  }

  int folder = SYS(openat, AT_FDCWD, "d", O_DIRECTORY), seen = 0, count = 0;
  _Alignas(8) char buffer[104];
  /* a buffer too small for one is refused */
  KIT_CHECK_EQ(1, SYS(getdents64, folder, buffer, 8), -EINVAL);
  for (long size; (size = SYS(getdents64, folder, buffer, sizeof buffer)) > 0;) {
    for (long at = 0; at < size; count++) {
      struct entry *entry = (struct entry *)(buffer + at);
      at += entry->size;
      /* records are aligned */
      KIT_CHECK(2, entry->size >= 24 && entry->size % _Alignof(struct entry) == 0 && at <= size);
      if (entry->name[0] == '.') continue;
      int i = entry->name[0] - 'a';
      /* the name */
      KIT_CHECK(3, i >= 0 && i < FILES && entry->name[i] == 'a' + i && !entry->name[i + 1]);
      /* the type, if it is known */
      KIT_CHECK(4, entry->type == DT_REG || entry->type == DT_UNKNOWN);
      seen |= 1 << i;
    }
  }
  /* none is lost or repeated */
  KIT_CHECK(5, seen == (1 << FILES) - 1 && count == FILES + 2);
  return KIT_PASS;
}
