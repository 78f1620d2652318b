#define RETURN_ADDRESS_SLOT 14
#include "../../src/back_chain.h"

/* What __builtin_frame_address gives here differs between compilers. */
DEFINED_IN_ASSEMBLY word __kit_stack_pointer(void);
ASM_LOCAL(__kit_stack_pointer,
  "lgr %r2, %r15\n"
  "br %r14\n");
#define GET_OWN_FRAME(frame) ((frame)->fp = __kit_stack_pointer())

static inline void get_interrupted_frame(struct frame *frame, const word *context) {
  const word *r = context + 7;
  frame->pc = context[6];
  frame->fp = r[15];
}
