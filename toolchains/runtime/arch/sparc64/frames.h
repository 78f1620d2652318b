/* A function's frame pointer and return address are registers of its window. Once that is flushed,
 * they lie at the top of its stack, which is where `fp` points. */
enum { SAVED_FP_SLOT = 14, RETURN_ADDRESS_SLOT = 15 };

/* A return address is that of the call itself. */
#define RETURN_ADDRESS_KIND "pc"

/* `flushw` spares the window that it runs in, so it gets one of its own. */
static inline __attribute__((always_inline)) word flush_windows(void) {
  word top;
  __asm__ volatile("save %%sp, -176, %%sp\nflushw\nrestore\nmov %%sp, %0" : "=r"(top) : : "memory");
  return top + STACK_BIAS;
}

#define GET_OWN_FRAME(frame) ((frame)->fp = flush_windows())

static int step_to_caller(struct frame *frame) {
  word window = frame->fp;
  if (!window) return 0;
  word callers_window = peek(frame, window + SAVED_FP_SLOT * sizeof(word)) + STACK_BIAS;
  frame->pc = peek(frame, window + RETURN_ADDRESS_SLOT * sizeof(word));
  frame->fp = callers_window > window ? callers_window : 0;
  return 1;
}

/* A handler gets the signal's details in place of a context. The interrupted window lies just below
 * them, and the other registers just above. */
static inline void get_interrupted_frame(struct frame *frame, const word *context) {
  flush_windows();
  frame->fp = (word)(context - 24);
  frame->pc = context[16 + 17];
}
