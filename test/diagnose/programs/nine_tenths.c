// kit: timeout 60s
#include "common.h"

/* The two loops are the same but for their length. The rounds keep the shares even over time,
 * and are many so that even a busy machine takes hundreds of samples. */
FRAME static void heavy(int count) { for (int at = 0; at < 9 * count; at++) STAY(); }
FRAME static void light(int count) { for (int at = 0; at < count; at++) STAY(); }
FRAME static void one_round(int count) { heavy(count); light(count); STAY(); }
int test_main(void) {
  for (int round = 0; round < 20000; round++) one_round(5000);
  return 42;
}
