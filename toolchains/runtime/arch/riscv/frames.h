#define SAVED_FP_SLOT -2
#define RETURN_ADDRESS_SLOT -1
#include "../../src/frame_records.h"

static inline void get_interrupted_frame(struct frame *frame, const word *context) {
  /* The program counter stands in the place of x0. */
  const word *x = context + (WORD_BITS == 64 ? 22 : 40);
  frame->pc = x[0];
  frame->fp = x[8];
}
