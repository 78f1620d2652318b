// kit: cflags -O0
#include "common.h"

/* Makes the saved frame pointer point at its own frame, wherever the record lies. */
FRAME static void knot(void *outer) {
  void **frame = __builtin_frame_address(0);
  for (int slot = -2; slot <= 0; slot += 2) if (frame[slot] == outer) frame[slot] = frame;
  FAULT();
}
FRAME static void tie(void) { knot(__builtin_frame_address(0)); STAY(); }
int test_main(void) { tie(); return 42; }
