#include "../support/basics.h"

struct big {
  s32 items[20];
};

extern struct big shared;

/* Overwrites its parameter. */
void scribble(struct big value);
/* Changes `shared`, and then returns the first item of its parameter. */
s32 read_after_change(struct big value);
/* Builds its result item by item while it reads *source. */
struct big reversed(const struct big *source);
