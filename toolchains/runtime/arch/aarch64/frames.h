#define SAVED_FP_SLOT 0
#define RETURN_ADDRESS_SLOT 1

/* Code built with -mbranch-protection signs its return addresses. */
static inline word without_signature(word address) {
  register word x30 __asm__("x30") = address;
  __asm__("hint 7 /* xpaclri */" : "+r"(x30));
  return x30;
}
#define PLAIN_RETURN_ADDRESS without_signature

#include "../../src/frame_records.h"

static inline void get_interrupted_frame(struct frame *frame, const word *context) {
  const word *x = context + 23;
  frame->fp = x[29];
  frame->pc = x[32];
}
