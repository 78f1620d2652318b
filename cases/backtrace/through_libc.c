// In a hosted case the walk is exact in code with frame pointers, and safe in the C library, which
// may use that register for anything.
// kit: hosted
// kit: cflags -fno-omit-frame-pointer -fno-optimize-sibling-calls
// kit[boards]: skip needs threads
#include "callers.h"
#include <pthread.h>
#include <stdlib.h>

static int compare(const void *a, const void *b) {
  ENTER();
  void *trace[256];

  // The capturing function, and this one with its return address into qsort.
  KIT_CHECK_GE(1, count_right_callers(), 2);

  // Beyond that the walk ends by itself.
  KIT_CHECK_LT(2, __kit_backtrace(trace, 256, 0), 256);
  return leave(*(const int *)a - *(const int *)b);
}

static void *sort(void *numbers) {
  qsort(numbers, 5, sizeof(int), compare);
  return 0;
}

int main(void) {
  int numbers[] = {5, 3, 1, 4, 2};
  ENTER();

  // The capturing function and main.
  KIT_CHECK_EQ(3, count_right_callers(), 2);
  sort(numbers);

  // The same on a stack that the C library made.
  pthread_t thread;
  KIT_CHECK_EQ(4, pthread_create(&thread, 0, sort, numbers), 0);
  return pthread_join(thread, 0);
}
