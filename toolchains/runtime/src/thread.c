/* <kit/thread.h>: starting, joining and waiting. */
#include <kit/thread.h>

/* A WAITING thread is HELD while another reads its stack, and cannot leave kit_wait until then. */
enum { RUNNING, WAITING, HELD, FINISHED };

/* A spawned thread is one mapping: a guard, the stack, this struct, the thread-local variables. */
struct kit_thread {
  /* First, because clone takes its address for that of the thread. The kernel zeroes it last. */
  int system_id;
  int state, number, result;
  int (*run)(void *);
  void *argument;
  struct frame waiting_frame;
  kit_thread *next;
};

/* The guard is as large as the stack, so that no frame that fits the one can step over the other. */
enum { STACK_SIZE = 1 << 20, GUARD_SIZE = STACK_SIZE };
#define MAPPING_OF(thread) ((word)(thread) - STACK_SIZE - GUARD_SIZE)
#define MAPPING_SIZE (GUARD_SIZE + STACK_SIZE + sizeof(kit_thread) + tls_room())

/* Share memory, files and signals as one process; set system_id at the start, clear it at the end. */
enum { CLONE_FLAGS = 0x350f00 };

/* Architectures order the last three arguments differently; with one value that does not matter.
 * The new thread calls __kit_run_thread(thread). */
DEFINED_IN_ASSEMBLY long __kit_clone(word flags, void *stack, kit_thread *thread, kit_thread *again,
                                     kit_thread *once_more);

/* Heads the list of the threads not yet joined, in the order of their numbers. */
static kit_thread main_thread;
static int list_is_locked;

WEAK void kit_yield(void) { SYSTEM_CALL(SYS_SCHED_YIELD); }

LOCAL void lock_list(void) {
  while (__atomic_exchange_n(&list_is_locked, 1, __ATOMIC_ACQUIRE)) SYSTEM_CALL(SYS_SCHED_YIELD);
}

LOCAL void unlock_list(void) { __atomic_store_n(&list_is_locked, 0, __ATOMIC_RELEASE); }

LOCAL int change_state(kit_thread *thread, int from, int to) {
  return __sync_bool_compare_and_swap(&thread->state, from, to);
}

/* The link that leads to `thread`; for null, the end of the list. */
LOCAL kit_thread **link_to(kit_thread *thread) {
  kit_thread **link = &main_thread.next;
  while (*link != thread) link = &(*link)->next;
  return link;
}

/* Told by the stack, so that a program has thread-local storage only if the case does. */
LOCAL kit_thread *current_thread(void) {
  word here = (word)__builtin_frame_address(0);
  lock_list();
  kit_thread *thread = main_thread.next;
  while (thread && (word)thread - here > STACK_SIZE) thread = thread->next;
  unlock_list();
  return thread ? thread : &main_thread;
}

WEAK kit_thread *kit_thread_self(void) { return current_thread(); }

CALLED_FROM_ASSEMBLY void __kit_run_thread(kit_thread *self) {
  thread_origin = (word)__builtin_return_address(0);
  install_tls((char *)(self + 1));
  self->result = self->run(self->argument);
  change_state(self, RUNNING, FINISHED);
  for (;;) SYSTEM_CALL(SYS_EXIT);
}

WEAK kit_thread *kit_thread_spawn(int (*run)(void *), void *argument) {
  static int spawned;
  char *mapping = map(MAPPING_SIZE, MAP_PRIVATE | MAP_ANONYMOUS, -1);
  if (!mapping) return 0;
  kit_thread *thread = (kit_thread *)(mapping + GUARD_SIZE + STACK_SIZE);
  thread->run = run;
  thread->argument = argument;
  lock_list();
  int has_started = SYSTEM_CALL(SYS_MPROTECT, mapping, GUARD_SIZE, PROT_NONE) == 0 &&
                    __kit_clone(CLONE_FLAGS, thread, thread, thread, thread) > 0;
  if (has_started) {
    thread->number = ++spawned;
    *link_to(0) = thread;
  }
  unlock_list();
  if (has_started) return thread;
  SYSTEM_CALL(SYS_MUNMAP, mapping, MAPPING_SIZE);
  return 0;
}

LOCAL void copy_frame(volatile struct frame *to, const struct frame *from) {
  to->pc = from->pc;
  to->fp = from->fp;
  to->sp = from->sp;
}

/* `frame` is that of the public function, so a trace starts at the case's own call. */
LOCAL void sleep_while(const volatile int *address, int value, const struct frame *frame) {
  if (__atomic_load_n(address, __ATOMIC_ACQUIRE) != value) return;
  kit_thread *self = current_thread();
  copy_frame(&self->waiting_frame, frame);
  change_state(self, RUNNING, WAITING);
  while (__atomic_load_n(address, __ATOMIC_ACQUIRE) == value)
    SYSTEM_CALL(SYS_FUTEX, address, FUTEX_WAIT, value);
  while (!change_state(self, WAITING, RUNNING)) SYSTEM_CALL(SYS_SCHED_YIELD);
}

WEAK void kit_wait(const volatile int *address, int value) {
  struct frame frame;
  GET_OWN_FRAME(&frame);
  sleep_while(address, value, &frame);
}

WEAK void kit_wake(const volatile int *address) {
  SYSTEM_CALL(SYS_FUTEX, address, FUTEX_WAKE, __INT_MAX__);
}

WEAK int kit_thread_is_waiting(const kit_thread *thread) {
  int state = __atomic_load_n(&thread->state, __ATOMIC_ACQUIRE);
  return state == WAITING || state == HELD;
}

WEAK int kit_thread_join(kit_thread *thread) {
  struct frame frame;
  GET_OWN_FRAME(&frame);
  if (!thread) give_up("kit_thread_join was given null: did kit_thread_spawn fail?");
  if (thread == &main_thread) give_up("the main thread cannot be joined");
  int system_id = __atomic_load_n(&thread->system_id, __ATOMIC_ACQUIRE);
  if (system_id) sleep_while(&thread->system_id, system_id, &frame);
  int result = thread->result;
  lock_list();
  *link_to(thread) = thread->next;
  unlock_list();
  SYSTEM_CALL(SYS_MUNMAP, MAPPING_OF(thread), MAPPING_SIZE);
  return result;
}
