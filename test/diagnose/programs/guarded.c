// kit: hosted
#include <pthread.h>
#include <sys/mman.h>
#include "common.h"

enum { PART = 256 << 10 };

FRAME static void descend(void) { volatile char pad[100]; pad[0] = 0; if (sink == 0) descend(); sink = pad[0]; }
FRAME static void *helper(void *unused) { descend(); return unused; }
// The guard is too wide for anything that is unmapped to lie near the stack pointer.
int main(void) {
  char *memory = mmap(0, 2 * PART, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  mprotect(memory, PART, PROT_NONE);
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstack(&attributes, memory + PART, PART);
  pthread_t thread;
  pthread_create(&thread, &attributes, helper, 0);
  return pthread_join(thread, 0);
}
