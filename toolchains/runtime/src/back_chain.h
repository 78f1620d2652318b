/* Stepping where each frame starts with the address of its caller's, and a function saves its
 * return address in the caller's frame, RETURN_ADDRESS_SLOT words in. `fp` is the stack pointer. */

static int step_to_caller(struct frame *frame) {
  word callers_frame = peek(frame, frame->fp);
  if (callers_frame <= frame->fp) return 0;
  frame->pc = peek(frame, callers_frame + RETURN_ADDRESS_SLOT * sizeof(word));
  frame->fp = callers_frame;
  return 1;
}
