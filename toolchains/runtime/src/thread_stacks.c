/* <kit/thread.h>: the stacks of other threads. One that waits is read where it stands; one that
 * runs is interrupted with SIGURG and reads its own. */

#ifndef SIGNAL_HANDLER
#define SIGNAL_HANDLER
#endif
DEFINED_IN_ASSEMBLY void __kit_signal_return(void);
#ifndef SA_RESTART
#define SA_RESTART 0x10000000
#endif
enum { SA_RESTORER = 0x04000000 };
enum { MAX_PRINTED_DEPTH = 1 << 16, UNANSWERED = -1 };

/* The list's lock allows one request at a time. */
static struct {
  void **buf;
  int max, count;
} request;

SIGNAL_HANDLER static void answer_request(int signal, void *details, void *context) {
  (void)signal, (void)details;
  void **buf = __atomic_exchange_n(&request.buf, 0, __ATOMIC_ACQUIRE);
  if (!buf) return;
  struct frame frame;
  get_interrupted_frame(&frame, context);
  buf[0] = (void *)frame.pc;
  __atomic_store_n(&request.count, 1 + walk(&frame, buf + 1, request.max - 1, 0), __ATOMIC_RELEASE);
}

LOCAL int interrupt(kit_thread *thread, void **buf, int max) {
  static const struct signal_action action = {
      .handler = answer_request,
#ifdef HAS_SIGNAL_RETURN
      .flags = SA_SIGINFO | SA_RESTART | SA_RESTORER,
      .restorer = __kit_signal_return,
#else
      .flags = SA_SIGINFO | SA_RESTART,
#endif
  };
  long process = SYSTEM_CALL(SYS_GETPID);
  request.max = max;
  request.count = UNANSWERED;
  __atomic_store_n(&request.buf, buf, __ATOMIC_RELEASE);
  SET_ACTION(SIGURG, &action);
  SYSTEM_CALL(SYS_TGKILL, process, thread == &main_thread ? process : thread->system_id, SIGURG);
  while (__atomic_load_n(&request.count, __ATOMIC_ACQUIRE) == UNANSWERED) {
    /* A thread that ends first never answers. */
    if (thread != &main_thread && !__atomic_load_n(&thread->system_id, __ATOMIC_ACQUIRE) &&
        __atomic_exchange_n(&request.buf, 0, __ATOMIC_ACQUIRE))
      return 0;
    SYSTEM_CALL(SYS_SCHED_YIELD);
  }
  return request.count;
}

/* Who is asking, from where, and whether the last answer starts with an interrupted instruction. */
struct capture {
  kit_thread *self;
  struct frame own_frame;
  int was_interrupted;
};

/* Needs the list's lock. */
LOCAL int capture_stack(struct capture *capture, kit_thread *thread, void **buf, int max) {
  struct frame frame;
  capture->was_interrupted = 0;
  if (!buf || max <= 0 || change_state(thread, FINISHED, FINISHED)) return 0;
  int is_held = change_state(thread, WAITING, HELD);
  if (!is_held && thread != capture->self) {
    capture->was_interrupted = 1;
    return interrupt(thread, buf, max);
  }
  copy_frame(&frame, is_held ? &thread->waiting_frame : &capture->own_frame);
  int count = walk(&frame, buf, max, 0);
  change_state(thread, HELD, WAITING);
  return count;
}

WEAK int kit_thread_backtrace(kit_thread *thread, void **buf, int max) {
  struct capture capture;
  GET_OWN_FRAME(&capture.own_frame);
  capture.self = current_thread();
  lock_list();
  int count = capture_stack(&capture, thread, buf, max);
  unlock_list();
  return count;
}

LOCAL void print_stack(struct capture *capture, kit_thread *thread, void **buf, int max) {
  int count = capture_stack(capture, thread, buf, max);
  kit_print("thread ");
  kit_print_int(thread->number);
  kit_print("\n");
  for (int i = 0; i < count; i++)
    print_frame(i, i == 0 && capture->was_interrupted ? "pc" : RETURN_ADDRESS_KIND, buf[i]);
}

WEAK void kit_print_stacks(kit_thread *const *threads, int count, int max_depth) {
  static void *buf[MAX_PRINTED_DEPTH];
  struct capture capture;
  GET_OWN_FRAME(&capture.own_frame);
  capture.self = current_thread();
  if (max_depth > MAX_PRINTED_DEPTH) max_depth = MAX_PRINTED_DEPTH;
  lock_list();
  if (threads)
    for (int i = 0; i < count; i++) print_stack(&capture, threads[i], buf, max_depth);
  else
    for (kit_thread *thread = &main_thread; thread; thread = thread->next)
      print_stack(&capture, thread, buf, max_depth);
  unlock_list();
}
