#define RETURN_ADDRESS_SLOT 1
#include "../../src/back_chain.h"

#define GET_OWN_FRAME(frame) ((frame)->fp = (word)__builtin_frame_address(0))

static inline void get_interrupted_frame(struct frame *frame, const word *context) {
  const word *r = (const word *)context[12];
  frame->fp = r[1];
  frame->pc = r[32];
}
