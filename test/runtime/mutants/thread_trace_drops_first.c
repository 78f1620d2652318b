// Linked with --wrap=kit_thread_backtrace: the innermost address is lost.
#include <kit/thread.h>

int __real_kit_thread_backtrace(kit_thread *thread, void **buf, int max);

int __wrap_kit_thread_backtrace(kit_thread *thread, void **buf, int max) {
  void *all[64];
  int count = __real_kit_thread_backtrace(thread, all, 64) - 1;
  if (count > max) count = max;
  for (int i = 0; i < count; i++) buf[i] = all[i + 1];
  return count;
}
