// The stack is aligned as the psABI promises wherever the runtime calls the case's code. A compiler
// relies on that, and does nothing itself to align a local that needs no more.
// kit[avr]: skip states no rule for the ABI of AVR
#include <kit/check.h>
#include <kit/thread.h>

#if defined(__arm__) || defined(__s390x__) || (defined(__mips__) && !defined(__mips64))
#define STACK_ALIGNMENT 8
#else
#define STACK_ALIGNMENT 16
#endif

__attribute__((noinline)) static int misalignment(void *unused) {
  (void)unused;
  _Alignas(STACK_ALIGNMENT) char local[STACK_ALIGNMENT];
  volatile unsigned long address = (unsigned long)local;
  return address % STACK_ALIGNMENT;
}

static volatile int in_constructor = -1;

__attribute__((constructor)) static void early(void) { in_constructor = misalignment(0); }

__attribute__((destructor)) static void late(void) {
  // In a destructor.
  KIT_CHECK_EQ(4, misalignment(0), 0);
}

int test_main(void) {
  // In the case itself.
  KIT_CHECK_EQ(1, misalignment(0), 0);

  // In a constructor.
  KIT_CHECK_EQ(2, in_constructor, 0);

#ifdef __linux__
  // In a new thread.
  KIT_CHECK_EQ(3, kit_thread_join(kit_thread_spawn(misalignment, 0)), 0);
#endif
  return KIT_PASS;
}
