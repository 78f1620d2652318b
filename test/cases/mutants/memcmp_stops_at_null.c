/* Stops at a null byte, as strncmp does. */
#include "mutant.h"

int memcmp(const void *left, const void *right, size_t size) {
  for (size_t i = 0; i < size; i++)
    if (BYTES(left)[i] != BYTES(right)[i] || BYTES(left)[i] == 0)
      return BYTES(left)[i] - BYTES(right)[i];
  return 0;
}
