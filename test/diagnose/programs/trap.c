#include "common.h"

FRAME static void refuse(void) { __builtin_trap(); }
FRAME static void validate(void) { if (sink == 0) refuse(); STAY(); }
int test_main(void) { validate(); return 42; }
