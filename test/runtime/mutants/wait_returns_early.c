// Takes any pause for a wake, without looking at the word again.
#include <kit/thread.h>

void kit_wait(const volatile int *word, int value) {
  if (*word == value) kit_yield();
}
