/* Spreads its value over a word without narrowing it to a byte first. */
#include "mutant.h"

void *memset(void *to, int value, size_t size) {
  uint32_t word = value * 0x01010101u;
  size_t done = 0;
  for (; size - done >= 4; done += 4) copy_forwards((char *)to + done, &word, 4);
  fill((char *)to + done, value, size - done);
  return to;
}
