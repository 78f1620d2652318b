// kit: hosted
#include <signal.h>
#include "common.h"

FRAME static void shout(void) { raise(SIGRTMIN + 3); STAY(); }
int main(void) { shout(); return 0; }
