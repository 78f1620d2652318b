/* <kit/backtrace.h>. Code without frame pointers leaves anything in that register, so the walk
 * trusts no address: it ends early rather than crash or loop. */

/* One function's place on a stack. Only MIPS needs `sp`. */
struct frame {
  word pc, fp, sp;
  word readable_page;
};

/* The word at an address on the stack, or 0 if there is none. */
LOCAL word peek(struct frame *frame, word address) {
  word page = address | 4095;
  if (address & (sizeof(word) - 1)) return 0;
  if (page != frame->readable_page && !is_readable(address)) return 0;
  frame->readable_page = page;
  return *(const word *)address;
}

#include <frames.h>

#ifndef RETURN_ADDRESS_KIND
#define RETURN_ADDRESS_KIND "ra"
#endif

/* The return addresses into the assembly that starts the program and a thread. */
static word program_origin, thread_origin;

/* Goes on from `frame` to its callers. */
LOCAL int walk(struct frame *frame, void **buf, int max, int skip) {
  int count = 0;
  frame->readable_page = 0;
  while (count < max && step_to_caller(frame)) {
    if (frame->pc == program_origin || frame->pc == thread_origin || !is_code(frame->pc - 1)) break;
    if (skip > 0) skip--;
    else buf[count++] = (void *)frame->pc;
  }
  return count;
}

/* A tail call would give up the frame that the walk starts from. */
#define KEEP_FRAME() __asm__ volatile("" ::: "memory")

WEAK int __kit_backtrace(void **buf, int max, int skip) {
  struct frame frame;
  GET_OWN_FRAME(&frame);
  int count = buf ? walk(&frame, buf, max, skip) : 0;
  KEEP_FRAME();
  return count;
}

/* `kind` is "ra" for a return address and "pc" for the address of an instruction. */
LOCAL void print_frame(int index, const char *kind, void *address) {
  struct text line;
  line.length = 0;
  add_string(&line, "  #");
  add_int(&line, index);
  add_string(&line, " {{kit:");
  add_string(&line, kind);
  add_char(&line, ':');
  add_hex(&line, (word)address);
  add_string(&line, "}}\n");
  kit_write(1, line.bytes, line.length);
}

WEAK void kit_print_backtrace(void *const *buf, int count) {
  for (int i = 0; i < count; i++) print_frame(i, RETURN_ADDRESS_KIND, buf[i]);
}
