// A thread gets its argument, and joining it gives its result and all that it wrote.
// kit[boards]: skip needs threads
#include <kit/check.h>
#include <kit/thread.h>

enum { THREADS = 4, SHARE = 20000 };

struct job {
  int first, result;
  long long sum;
  kit_thread *self;
};

static int add_up(void *argument) {
  struct job *job = argument;
  job->self = kit_thread_self();
  for (volatile int n = job->first; n < job->first + SHARE; n++) job->sum += n;
  return job->result;
}

int test_main(void) {
  static const int results[THREADS] = {0, -1, 298, -__INT_MAX__ - 1};
  static struct job jobs[THREADS];
  kit_thread *threads[THREADS];
  for (int i = 0; i < THREADS; i++) {
    jobs[i].first = 1 + i * SHARE;
    jobs[i].result = results[i];
    threads[i] = kit_thread_spawn(add_up, &jobs[i]);

    // The thread started, and is not this one.
    KIT_CHECK(1, threads[i] != 0 && threads[i] != kit_thread_self());
  }

  long long total = 0;
  for (int i = THREADS - 1; i >= 0; i--) {
    unsigned long handle = (unsigned long)threads[i];

    // The whole int comes back, whatever the order of joining.
    KIT_CHECK_EQ(2, kit_thread_join(threads[i]), results[i]);

    // The thread knew itself by the same handle.
    KIT_CHECK_EQ(3, (unsigned long)jobs[i].self, handle);
    total += jobs[i].sum;
  }

  // Each had finished: 1 + 2 + ... + 80000.
  KIT_CHECK_EQ(4, total, 80000LL * 80001 / 2);
  return KIT_PASS;
}
