/* Orders whole words as integers, which is right only on big-endian. */
#include "mutant.h"

int memcmp(const void *left, const void *right, size_t size) {
  for (size_t i = 0; i < size; i += 4) {
    uint32_t a = 0, b = 0;
    size_t step = size - i < 4 ? size - i : 4;
    copy_forwards(&a, (const char *)left + i, step);
    copy_forwards(&b, (const char *)right + i, step);
    if (a != b) return a < b ? -1 : 1;
  }
  return 0;
}
