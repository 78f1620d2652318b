/* qemu 7.2 can end in another way than its program should have. These act on the selected tracee, so
 * that whoever waits for it sees the right signal. */
#pragma once

#include <stdbool.h>

/* qemu's notice of a trap that it cannot deliver has 20 to 23 bytes. */
enum { TRAP_NOTICE_BYTES = 20, TRAP_NOTICE_SPREAD = 3 };

/* On SPARC, qemu writes that notice and exits 1. Call this at a write, to kill it before then. */
void die_if_trap_notice(void);
/* qemu dies of SIGBUS if a core needs a page past the end of a mapped file. Call this at an open,
 * to refuse it such a core. */
bool refuse_if_fatal_core(const char *path);
