/* Offsets beyond 4 GiB, which a 32-bit program passes in two words. The file is one large hole. */
// kit[boards]: skip needs Linux
#include "../support/linux.h"

enum { SEEK_SET, SEEK_CUR, SEEK_END };

static s64 seek(int file, s64 offset, int from) {
#if WORD_BITS == 32
  s64 position;
  long error = SYS(lseek, file, (u64)offset >> 32, offset, &position, from);
  return error ? error : position;
#else
  return SYS(lseek, file, offset, from);
#endif
}

int test_main(void) {
  int file = create("sparse");
  char text[4] = "";
  /* a length with a high word */
  KIT_CHECK_EQ(1, SYS(ftruncate, file, WIDE(0x180000007)), 0);
  /* comes back whole */
  KIT_CHECK_EQ(2, seek(file, 0, SEEK_END), 0x180000007);
  /* a negative distance */
  KIT_CHECK_EQ(3, seek(file, -0x80000005LL, SEEK_CUR), 0x100000002);
  SYS(write, file, "far", 3);
  SYS(pread64, file, text, 3, WIDE(0x100000002));
  /* pread takes both words, in this architecture's order */
  KIT_CHECK_STR(4, text, "far");
  /* the low word alone is a hole */
  KIT_CHECK(5, SYS(pread64, file, text, 1, WIDE(2)) == 1 && text[0] == 0);
  /* pread does not move the position */
  KIT_CHECK_EQ(6, seek(file, 0, SEEK_CUR), 0x100000005);
  /* an error is not taken for an offset */
  KIT_CHECK_EQ(7, seek(open_pipe(0).reader, 0, SEEK_SET), -ESPIPE);
  return KIT_PASS;
}
