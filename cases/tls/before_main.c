// The main thread's variables are ready for the first constructor, and keep what it wrote.
// kit[avr]: skip AVR has no thread-local storage
#include <kit/check.h>
#include <kit/thread.h>

static _Thread_local volatile int value = 17;
static int seen_by_constructor, seen_by_early_thread;

static int read_value(void *unused) {
  (void)unused;
  return value;
}

__attribute__((constructor(101))) static void early(void) {
  seen_by_constructor = value;
  value = 18;
#ifdef __linux__
  seen_by_early_thread = kit_thread_join(kit_thread_spawn(read_value, 0));
#endif
}

int test_main(void) {
  // The constructor saw the initial value, and so did a thread that it started.
  KIT_CHECK_EQ(1, seen_by_constructor, 17);
#ifdef __linux__
  KIT_CHECK_EQ(2, seen_by_early_thread, 17);
#endif

  // The variables were not set up a second time.
  KIT_CHECK_EQ(3, value, 18);
  return KIT_PASS;
}
