/* Constructors and destructors, where no C library runs them. */

typedef void (*hook)(void);
extern const hook __preinit_array_start[], __preinit_array_end[], __init_array_start[],
    __init_array_end[], __fini_array_start[], __fini_array_end[];

WEAK NORETURN void abort(void) { kit_abort(); }

LOCAL NORETURN void give_up(const char *reason) {
  struct text text;
  text.length = 0;
  add_string(&text, "kit-rt: ");
  add_string(&text, reason);
  add_char(&text, '\n');
  write_all(2, text.bytes, text.length);
  kit_abort();
}

/* The destructors of C++ objects. */
#ifndef MAX_CLEANUPS
#define MAX_CLEANUPS 4096
#endif
static struct {
  void (*run)(void *);
  void *object;
} cleanups[MAX_CLEANUPS];
static int cleanup_count;

WEAK int __cxa_atexit(void (*run)(void *), void *object, void *library) {
  (void)library;
  int slot = __atomic_fetch_add(&cleanup_count, 1, __ATOMIC_RELAXED);
  /* Compilers ignore the result, so a refusal would lose a destructor in silence. */
  if (slot >= MAX_CLEANUPS) give_up("over " EXPANDED(MAX_CLEANUPS) " static objects to destroy");
  cleanups[slot].run = run;
  cleanups[slot].object = object;
  return 0;
}

/* Each destructor is taken off its list before it runs, so it may call kit_exit itself. */
WEAK void kit_exit(int status) {
  static const hook *next = __fini_array_end;
  record_leaving(status);
  for (;;) {
    if (cleanup_count > 0) {
      int slot = --cleanup_count;
      cleanups[slot].run(cleanups[slot].object);
    } else if ((word)next > (word)__fini_array_start) {
      (*--next)();
    } else {
      leave(status);
    }
  }
}

LOCAL void run_constructors(const hook *next, const hook *end) {
  while (next < end) (*next++)();
}
