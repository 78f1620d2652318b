#include "chain.h"

#include <kit/io.h>

static volatile int ready;
static int leaf(void) {
  kit_print("no end of line");
  while (!ready) continue; /* HERE */
  return 40;
}
