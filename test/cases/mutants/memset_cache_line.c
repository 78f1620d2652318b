/* A long fill with zero clears all of its first cache line. */
#include "mutant.h"

void *memset(void *to, int value, size_t size) {
  size_t early = value == 0 && size >= 16384 ? (uintptr_t)to % 64 : 0;
  fill((char *)to - early, value, size + early);
  return to;
}
