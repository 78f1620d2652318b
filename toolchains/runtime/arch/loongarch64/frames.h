#define SAVED_FP_SLOT -2
#define RETURN_ADDRESS_SLOT -1
#include "../../src/frame_records.h"

static inline void get_interrupted_frame(struct frame *frame, const word *context) {
  const word *r = context + 23;
  frame->pc = context[22];
  frame->fp = r[22];
}
