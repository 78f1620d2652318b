// A thread that outgrows its stack of 1 MiB faults at once, before it can spoil other memory.
// kit: signal SIGSEGV
// kit[boards]: skip needs threads
#include <kit/check.h>
#include <kit/thread.h>

static unsigned long top;

__attribute__((noinline)) static int descend(void) {
  volatile char bytes[1000];
  bytes[0] = 1;

  // No frame can be written beyond the stack.
  KIT_CHECK_LE(1, top - (unsigned long)bytes, 1 << 20);
  return top ? descend() + bytes[0] : 0;
}

static int overflow(void *unused) {
  top = (unsigned long)&unused;
  return descend();
}

int test_main(void) {
  kit_thread_join(kit_thread_spawn(overflow, 0));
  return 2;
}
