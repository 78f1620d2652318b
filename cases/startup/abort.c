// Aborting ends the program with SIGABRT, and runs no destructor (C11 7.22.4.1).
// kit: signal SIGABRT
#include <kit/check.h>
#include <kit/exit.h>

__attribute__((destructor)) static void late(void) {
  // A destructor ran.
  KIT_CHECK(1, 0);
}

int test_main(void) { kit_abort(); }
