// Linked with --wrap=kit_thread_join: the result is cut as an exit status would be.
#include <kit/thread.h>

int __real_kit_thread_join(kit_thread *thread);

int __wrap_kit_thread_join(kit_thread *thread) { return __real_kit_thread_join(thread) & 255; }
