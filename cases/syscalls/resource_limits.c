/* prlimit64 takes two 64-bit values, and a resource whose number differs on MIPS. */
// kit[boards]: skip needs Linux
#include "../support/linux.h"

enum { RLIMIT_NOFILE = MIPS_OR_SPARC(7, 5, 6) };

struct limit {
  u64 soft, hard;
};

int test_main(void) {
  struct limit first = {0}, lowered, old = {0};
  int file = create("file");
  SYS(prlimit64, 0, RLIMIT_NOFILE, NULL, &first);
  /* it can be read */
  KIT_CHECK(1, first.soft > 20 && first.soft <= first.hard && first.hard < 1ULL << 32);
  lowered = (struct limit){20, first.hard};
  SYS(prlimit64, 0, RLIMIT_NOFILE, &lowered, &old);
  /* a change gives the old one */
  KIT_CHECK(2, old.soft == first.soft && old.hard == first.hard);
  /* and takes effect */
  KIT_CHECK(3, SYS(dup3, file, 19, 0) == 19 && SYS(dup3, file, 20, 0) == -EBADF);
  /* no number is left from there on */
  KIT_CHECK_EQ(4, SYS(fcntl, file, 0, 19), -EMFILE);
  lowered.hard = 19;
  /* soft cannot exceed hard */
  KIT_CHECK_EQ(5, SYS(prlimit64, 0, RLIMIT_NOFILE, &lowered, NULL), -EINVAL);
  SYS(prlimit64, 0, RLIMIT_NOFILE, &first, NULL);
  return KIT_PASS;
}
