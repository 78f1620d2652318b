// kit: hosted
// kit: timeout 0.5s
#include <unistd.h>
#include "common.h"

FRAME static void doze(void) { sleep(1000); STAY(); }
int main(void) { doze(); return 0; }
