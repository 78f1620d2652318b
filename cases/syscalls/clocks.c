/* Times have 64-bit seconds on every architecture, and a sleep never ends early. */
// kit[boards]: skip needs Linux
#include "../support/linux.h"

enum { TIMER_ABSTIME = 1 };

static long sleep(int flags, s64 seconds, s64 nanoseconds) {
  struct timespec time = {seconds, nanoseconds};
  return SYS(clock_nanosleep, CLOCK_MONOTONIC, flags, &time, NULL);
}

int test_main(void) {
  struct timespec time = {-1, -1};
  SYS(clock_gettime, CLOCK_REALTIME, &time);
  /* all of the seconds are written */
  KIT_CHECK(1, time.seconds >= 0 && time.seconds < 1LL << 34);
  /* and of the nanoseconds */
  KIT_CHECK(2, time.nanoseconds >= 0 && time.nanoseconds < SECOND);
  s64 start = now();
  /* for a while */
  KIT_CHECK(3, sleep(0, 0, 2 * MILLISECOND) == 0 && now() - start >= 2 * MILLISECOND);
  s64 end = now() + 2 * MILLISECOND;
  /* until a moment */
  KIT_CHECK(4, sleep(TIMER_ABSTIME, end / SECOND, end % SECOND) == 0 && now() >= end);
  /* a whole second is no fraction */
  KIT_CHECK_EQ(5, sleep(0, 0, SECOND), -EINVAL);
  /* the high word of the seconds is read */
  KIT_CHECK_EQ(6, sleep(0, -0x100000000, 0), -EINVAL);
  /* an unknown clock */
  KIT_CHECK_EQ(7, SYS(clock_gettime, 99, &time), -EINVAL);
  return KIT_PASS;
}
