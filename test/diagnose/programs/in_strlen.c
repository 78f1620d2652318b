// kit: hosted
#include <string.h>
#include "common.h"

FRAME static void measure(void) { sink = strlen((char *)nowhere); }
int main(void) { measure(); return 0; }
