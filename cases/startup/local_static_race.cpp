// When threads reach a local static together, one builds it and the others wait ([stmt.dcl]).
// kit: cflags -fno-exceptions -fno-rtti
// kit[boards]: skip needs threads
#include <kit/check.h>
#include <kit/thread.h>

enum { THREADS = 4 };
static int arrived, builds;

// Does not finish until every thread is on its way in.
static int build() {
  __atomic_fetch_add(&builds, 1, __ATOMIC_SEQ_CST);
  while (__atomic_load_n(&arrived, __ATOMIC_SEQ_CST) < THREADS) kit_yield();
  for (int i = 0; i < 10; i++) kit_yield();
  return 77;
}

static int use(void *) {
  __atomic_fetch_add(&arrived, 1, __ATOMIC_SEQ_CST);
  static int value = build();
  return value;
}

extern "C" int test_main() {
  kit_thread *threads[THREADS];
  for (kit_thread *&thread : threads) thread = kit_thread_spawn(use, nullptr);

  // None went on before the value was there.
  for (kit_thread *thread : threads) KIT_CHECK_EQ(1, kit_thread_join(thread), 77);

  // It was built once.
  KIT_CHECK_EQ(2, builds, 1);
  return KIT_PASS;
}
