#include "value_semantics.h"

struct big shared;

void scribble(struct big value) {
  for (int i = 0; i < COUNT(value.items); i++) OPAQUE(&value)->items[i] = -1;
}

s32 read_after_change(struct big value) {
  OPAQUE(&shared)->items[0] = -1;
  return OPAQUE(&value)->items[0];
}

struct big reversed(const struct big *source) {
  struct big result;
  for (int i = 0; i < COUNT(result.items); i++) result.items[i] = OPAQUE(source)->items[19 - i];
  return result;
}
