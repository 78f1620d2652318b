/* `doctor` builds and runs this, to learn whether a compiler can use the runtime's headers. */
#include <kit/backtrace.h>
#include <kit/check.h>
#include <kit/exit.h>
#include <kit/io.h>
#include <kit/setjmp.h>
#include <kit/string.h>
#include <kit/test_main.h>
#include <kit/thread.h>

static volatile int half = 21;

int test_main(void) {
  KIT_CHECK(1, half > 0);
  KIT_CHECK_EQ(2, half * 2, 42);
  return KIT_PASS;
}
