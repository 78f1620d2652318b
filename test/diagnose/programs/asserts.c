// kit: hosted
#include <assert.h>
#include "common.h"

FRAME static void insist(void) { assert(sink == 1); }
int main(void) { insist(); return 0; }
