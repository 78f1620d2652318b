/* An expansion is scanned again, but never for the macro that it came from (C11 6.10.3.4). */
#include "../support/iso.h"

static int self = 10, ping = 1, pong = 2;
static int wrap(int n) { return n * 2; }

#define self (self + 1)
#define ping (pong + 10)
#define pong (ping + 100)
#define wrap(n) wrap(n + 1)
#define SAME(x) x
#define ALIAS SAME
#define APPLY(macro, x) macro(x)
#define EARLY LATE
#define LATE 3

int test_main(void) {
  /* a macro's own name stays */
  KIT_CHECK_EQ(1, self, 11);
  /* also by way of another macro */
  KIT_CHECK(2, ping == 111 && pong == 112);
  /* and stays for good, through further scans */
  KIT_CHECK_EQ(3, SAME(SAME(self)), 11);
  /* an argument is expanded first, so a macro can be nested */
  KIT_CHECK_EQ(4, wrap(wrap(1)), 10);
  /* an expansion takes its arguments from the text that follows */
  KIT_CHECK_EQ(5, ALIAS(4), 4);
  /* a macro can be an argument */
  KIT_CHECK_EQ(6, APPLY(SAME, 5), 5);
  /* a body is expanded when it is used */
  KIT_CHECK_EQ(7, EARLY, 3);
#undef LATE
#define LATE 4
  /* with the definitions of that moment */
  KIT_CHECK_EQ(8, EARLY, 4);
  return KIT_PASS;
}
