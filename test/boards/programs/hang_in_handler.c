#define ON_PROCESS_STACK
#include "handler.h"

static volatile int ready;
static void work(void) { while (!ready) continue; } /* HERE */
