/* clang's frame pointer points at the first word of the record, and GCC's at the second. */
#if defined __clang__ || defined __thumb__
#define SAVED_FP_SLOT 0
#else
#define SAVED_FP_SLOT -1
#endif
#define RETURN_ADDRESS_SLOT (SAVED_FP_SLOT + 1)
#include "../../src/frame_records.h"

static inline void get_interrupted_frame(struct frame *frame, const word *context) {
  const word *r = context + 8;
  frame->pc = r[15];
#ifdef __thumb__
  /* A system call has its number in r7, and __kit_system_call has pushed the frame pointer. */
  frame->fp = r[7] < 4096 ? r[13] + 8 : r[7];
#else
  frame->fp = r[11];
#endif
}
