// kit: cflags -O2
#include "common.h"

/* Each call ends its function, so each return address lies in whatever comes next. */
FRAME __attribute__((noreturn)) static void give_up(void) { for (;;) FAULT(); }
FRAME __attribute__((noreturn)) static void despair(void) { give_up(); }
int test_main(void) { despair(); }
