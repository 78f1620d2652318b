// kit: hosted
#include <stdio.h>
#include "common.h"

FRAME static void show(void) { printf("%d %s\n", 1, (char *)nowhere + 8); STAY(); }
int main(void) { show(); return 0; }
