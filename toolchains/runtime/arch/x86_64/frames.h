#define SAVED_FP_SLOT 0
#define RETURN_ADDRESS_SLOT 1
#include "../../src/frame_records.h"

static inline void get_interrupted_frame(struct frame *frame, const word *context) {
  frame->fp = context[15];
  frame->pc = context[21];
}
