/* Linked into a case by `kit-rt profile`. On SIGPROF a thread writes its registers and its stack to
 * descriptor 9, and the runner unwinds them. Stopping it in qemu's gdb stub instead would discard all
 * translated code at each sample, and the profile would show the time to translate it again. */
#include <base.h>
#include <system.c>

enum { DESCRIPTOR = 9, BLOCK = 0x800, PAGE = 0x1000, MAX_COPY = 128 << 10 };
enum { RESTORER = 0x04000000, RESTART = 0x10000000 };

/* A record is a thread's id, the address of its signal context and a length, then that many bytes
 * from the start of the context's block. The context lies just under the interrupted stack. */
static void write_record(word thread, word context, word length) {
  volatile word header[3];
  header[0] = thread;
  header[1] = context;
  header[2] = length;
  write_all(DESCRIPTOR, (const char *)header, sizeof header);
  write_all(DESCRIPTOR, (const char *)(context & -(word)BLOCK), length);
}

static void send(word thread, word context, word length) {
  static int is_locked;
  while (__atomic_exchange_n(&is_locked, 1, __ATOMIC_ACQUIRE)) SYSTEM_CALL(SYS_SCHED_YIELD);
  write_record(thread, context, length);
  __atomic_store_n(&is_locked, 0, __ATOMIC_RELEASE);
}

#ifdef SYS_SIGRETURN
/* On x86, qemu neither aligns the stack for a handler nor gives it code to return to. */
#define HANDLER __attribute__((force_align_arg_pointer))
DEFINED_IN_ASSEMBLY void __kit_sample_return(void);
#if WORD_BITS == 64
ASM_LOCAL(__kit_sample_return, "mov $" EXPANDED(SYS_SIGRETURN) ", %eax\nsyscall\n");
#else
ASM_LOCAL(__kit_sample_return, "mov $" EXPANDED(SYS_SIGRETURN) ", %eax\nint $0x80\n");
#endif
#else
#define HANDLER
#endif

HANDLER static void __kit_sample(int signal, void *details, void *context) {
  (void)signal, (void)details;
  word start = (word)context & -(word)BLOCK;
  word end = (start & -(word)PAGE) + PAGE;
  while (end - start < MAX_COPY && is_readable(end)) end += PAGE;
  send(SYSTEM_CALL(SYS_GETTID), (word)context, end - start);
}

/* The address of the vDSO, or 0. Only a C library calls its functions. */
static word find_vdso(void) {
#if __STDC_HOSTED__
  enum { AT_SYSINFO_EHDR = 33 };
  word getauxval(word);
  return getauxval(AT_SYSINFO_EHDR);
#else
  return 0;
#endif
}

/* The first record, of thread 0, says that the handler is in place. It holds the vDSO's page. */
__attribute__((constructor(101))) static void __kit_start_sampling(void) {
#ifdef __mips__
  enum { SIGPROF = 29 };
  static const struct signal_action action = {
      .flags = SA_SIGINFO | RESTART, .handler = __kit_sample, .mask = {-1, -1, -1, -1}};
#else
  enum { SIGPROF = 27, SIGINFO = 4 };
  /* The handler, the flags, on some machines a restorer, then the signals to block: all. */
  static const word action[] = {
#ifdef SYS_SIGRETURN
      (word)__kit_sample, SIGINFO | RESTART | RESTORER, (word)__kit_sample_return, -1, -1};
#else
      (word)__kit_sample, SIGINFO | RESTART, -1, -1, -1};
#endif
#endif
  word vdso = find_vdso();
  /* This takes no lock: the first signal can come at once, and would wait for it for ever. */
  if (SYSTEM_CALL(SYS_SIGACTION, SIGPROF, &action, 0, SIGNAL_SET_SIZE) == 0)
    write_record(0, vdso, vdso ? PAGE : 0);
}
