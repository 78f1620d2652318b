#include "handler.h"

static int *volatile nowhere;
static void work(void) { *nowhere = 1; } /* HERE */
