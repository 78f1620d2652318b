/* The runtime of a freestanding case on a board, as one translation unit. */
#include "shared.c"

#include <jumps.h>

OPTIMIZE(on)
#include "../src/memory.c"
OPTIMIZE(off)

/* A start-up file of the user's calls `main`, and the linker sends that here. */
WEAK int __wrap_main(void) {
  begin_case();
  kit_exit(test_main());
}
