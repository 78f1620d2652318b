// kit: cflags -O2
#include "common.h"

#define INLINED static inline __attribute__((always_inline))
INLINED void innermost(void) { FAULT(); }
INLINED void wrapper(void) { innermost(); STAY(); }
FRAME static void holder(void) { wrapper(); STAY(); }
INLINED void launcher(void) { holder(); STAY(); }
int test_main(void) { launcher(); return 42; }
