// kit: hosted
#include <stdlib.h>
#include "common.h"

FRAME static int order(const void *a, const void *b) { FAULT(); return a < b; }
FRAME static void arrange(void) { int values[9] = {0}; qsort(values, 9, sizeof *values, order); STAY(); }
int main(void) { arrange(); return 0; }
