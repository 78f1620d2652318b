/* The kernel compares a futex with a value in the program's byte order, and counts whom it wakes. */
// kit: tags threads
// kit[boards]: skip needs Linux
#include "../support/linux.h"
#include <kit/thread.h>

enum { WAIT = 128, WAKE = 129 };

static int word = 0x11223344;

static int sleep_on_word(void *unused) {
  (void)unused;
  return SYS(futex, &word, WAIT, 0x11223344, NULL);
}

int test_main(void) {
  struct timespec brief = {0, 2 * MILLISECOND};
  /* another value does not wait */
  KIT_CHECK_EQ(1, SYS(futex, &word, WAIT, 0x44332211, &brief), -EAGAIN);
  s64 start = now();
  /* the same value does */
  KIT_CHECK_EQ(2, SYS(futex, &word, WAIT, 0x11223344, &brief), -ETIMEDOUT);
  /* for at least as long as it was told */
  KIT_CHECK_GE(3, now() - start, 2 * MILLISECOND);
  /* a futex must be aligned */
  KIT_CHECK_EQ(4, SYS(futex, (char *)&word + 1, WAKE, 1), -EINVAL);
  /* nobody is there to wake */
  KIT_CHECK_EQ(5, SYS(futex, &word, WAKE, 1), 0);
  kit_thread *sleeper = kit_thread_spawn(sleep_on_word, NULL);
  long woken;
  while ((woken = SYS(futex, &word, WAKE, 5)) == 0) kit_yield();
  /* a thread that sleeps is woken, and counted */
  KIT_CHECK(6, woken == 1 && kit_thread_join(sleeper) == 0);
  return KIT_PASS;
}
