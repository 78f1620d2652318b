#include "common.h"

static void (*volatile unset)(void);
FRAME static void dispatch(void) { unset(); STAY(); }
int test_main(void) { dispatch(); return 42; }
