// kit: hosted
#include <stdlib.h>
#include "common.h"

static void *volatile block;
FRAME static void release(void) { free(block); STAY(); }
int main(void) { block = malloc(24); release(); release(); return 0; }
