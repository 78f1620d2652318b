/* Handlers are shared by all threads, but each thread has its own mask. */
// kit: tags threads
// kit[boards]: skip needs Linux
#include "../support/signals.h"
#include <kit/thread.h>

static volatile int worker_id, receiver, inherited, is_done;

HANDLER(note_thread) { receiver = SYS(gettid); }

static int work(void *unused) {
  (void)unused;
  inherited = is_blocked(SIGUSR1);
  change_mask(SIG_UNBLOCK, SIGUSR1, 0);
  worker_id = SYS(gettid);
  kit_wait(&is_done, 0);
  return 0;
}

static int next_receiver(void) {
  while (!receiver) kit_yield();
  return __atomic_exchange_n(&receiver, 0, __ATOMIC_SEQ_CST);
}

int test_main(void) {
  change_mask(SIG_BLOCK, SIGUSR1, 0);
  kit_thread *worker = kit_thread_spawn(work, NULL);
  while (!worker_id) kit_yield();
  /* a new thread starts with a copy of the mask */
  KIT_CHECK(1, inherited && is_blocked(SIGUSR1));
  handle(SIGUSR1, note_thread, 0);
  handle(SIGUSR2, note_thread, 0);
  SYS(tgkill, SYS(getpid), worker_id, SIGUSR2);
  /* tgkill reaches its thread, with a handler set after its start */
  KIT_CHECK_EQ(2, next_receiver(), worker_id);
  SYS(kill, SYS(getpid), SIGUSR1);
  /* kill reaches a thread that does not block the signal */
  KIT_CHECK_EQ(3, next_receiver(), worker_id);
  send(SIGUSR1);
  /* a signal for one thread waits for that thread */
  KIT_CHECK(4, is_pending(SIGUSR1) && !receiver);
  is_done = 1;
  kit_wake(&is_done);
  kit_thread_join(worker);
  return KIT_PASS;
}
