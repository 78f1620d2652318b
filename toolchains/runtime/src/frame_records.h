/* Stepping where the frame pointer leads to a record of the caller's frame pointer and the return
 * address. The architecture gives their places, in words from the frame pointer. */

#ifndef PLAIN_RETURN_ADDRESS
#define PLAIN_RETURN_ADDRESS(address) (address)
#endif

#define GET_OWN_FRAME(frame) ((frame)->fp = (word)__builtin_frame_address(0))

static int step_to_caller(struct frame *frame) {
  word fp = frame->fp;
  if (!fp) return 0;
  word callers_fp = peek(frame, fp + SAVED_FP_SLOT * sizeof(word));
  frame->pc = PLAIN_RETURN_ADDRESS(peek(frame, fp + RETURN_ADDRESS_SLOT * sizeof(word)));
  frame->fp = callers_fp > fp ? callers_fp : 0;
  return 1;
}
