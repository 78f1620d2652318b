/* How a program on a board reaches kit-rt. It puts a request into the mailbox and calls
 * __kit_call_host, where kit-rt has a breakpoint. runner/platforms/board/mailbox.ts is the other side. */

enum {
  START = 1, FLUSH, EXIT, DIE, ARGUMENTS, LAYOUT, OPEN, CLOSE, READ, WRITE, SEEK, REMOVE, RENAME, TIME
};
enum { OPEN_CREATES = 4, OPEN_ONLY_NEW = 8, OPEN_EMPTIES = 16, OPEN_APPENDS = 32 };
enum { RECORD = 3, NOT_SERVED = -1 };

/* Each stop is slow, so output waits here. kit-rt takes it at any stop, a crash or a hang included. */
__attribute__((used)) volatile struct {
  u32 result, length, descriptor, request, arguments[3];
  char bytes[OUTPUT_SIZE];
} __kit_mailbox;

DEFINED_IN_ASSEMBLY void __kit_call_host(void);

#include <interrupts.h>

/* These two serve a program that is run by hand, with no kit-rt. */
static void write_by_hand(int descriptor, const volatile char *bytes, word size);
static void exit_by_hand(int status);

static char has_started, has_host;

LOCAL long ask_host(int request, word a, word b, word c) {
  word mask = mask_interrupts();
  __kit_mailbox.request = request;
  __kit_mailbox.arguments[0] = a;
  __kit_mailbox.arguments[1] = b;
  __kit_mailbox.arguments[2] = c;
  __kit_mailbox.result = NOT_SERVED;
  __kit_call_host();
  long result = __kit_mailbox.result;
  restore_interrupts(mask);
  return result;
}

LOCAL void append_record(const char *line, unsigned length);

LOCAL void open_record(void) {
  static const char started[] = "kit-rt started\n";
  if (has_started) return;
  has_started = 1;
  has_host = ask_host(START, 0, 0, 0) == 0;
  append_record(started, sizeof started - 1);
}

OPTIMIZE(on)
LOCAL void post(int descriptor, const volatile char *bytes, size_t size) {
  word mask = mask_interrupts();
  if (__kit_mailbox.length > 0 && __kit_mailbox.descriptor != (u32)descriptor) ask_host(FLUSH, 0, 0, 0);
  __kit_mailbox.descriptor = descriptor;
  for (size_t i = 0; i < size; i++) {
    if (__kit_mailbox.length >= OUTPUT_SIZE) ask_host(FLUSH, 0, 0, 0);
    word length = __kit_mailbox.length;
    __kit_mailbox.bytes[length] = bytes[i];
    __kit_mailbox.length = length + 1;
  }
  restore_interrupts(mask);
}
OPTIMIZE(off)

LOCAL int write_all(int descriptor, const char *bytes, size_t size) {
  if (descriptor != 1 && descriptor != 2) return -1;
  open_record();
  if (has_host) post(descriptor, bytes, size);
  else write_by_hand(descriptor, bytes, size);
  return 0;
}

LOCAL void append_record(const char *line, unsigned length) {
  if (has_host) post(RECORD, line, length);
}

LOCAL int is_fork(void) { return 0; }

/* From here on, no interrupt handler can end the case in another way. */
LOCAL int claim_ending(void) {
  mask_interrupts();
  open_record();
  return 1;
}

LOCAL NORETURN void end_program(int status) {
  ask_host(EXIT, status, 0, 0);
  for (;;) exit_by_hand(status);
}

enum { ABORT_SIGNAL = 6, DIVISION_BY_ZERO = 100 };

/* The number is one of those two, or a signal of picolibc's. */
LOCAL NORETURN void die_of(int number) {
  claim_ending();
  ask_host(DIE, number, 0, 0);
  for (;;) exit_by_hand(128 + number);
}

WEAK void kit_abort(void) { die_of(ABORT_SIGNAL); }

/* kit-rt stops the program before it gets here. */
CALLED_FROM_ASSEMBLY NORETURN void __kit_fault_by_hand(void) {
  static const char message[] = "kit-rt: the processor took a fault\n";
  write_by_hand(2, message, sizeof message - 1);
  for (;;) exit_by_hand(255);
}
