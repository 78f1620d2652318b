// kit: hosted
// kit: timeout 0.5s
#include <time.h>
#include "common.h"

/* Where qemu has a vDSO, the time is nearly always spent in it. */
FRAME static void poll_clock(void) { for (struct timespec now;;) clock_gettime(CLOCK_MONOTONIC, &now); }
int main(void) { poll_clock(); return 0; }
