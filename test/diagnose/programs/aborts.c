// kit: hosted
#include <stdlib.h>
#include "common.h"

FRAME static void quit(void) { abort(); }
int main(void) { quit(); return 0; }
